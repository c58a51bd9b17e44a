// Where a surface lies in the cascaded shadow maps of the sun or moon. Lengths are in blocks.
layout(std140) uniform Shadows {
    mat4 to_light[4];   // to x and y across the map and z away from the light, all from the map's middle
    vec4 reaches;       // each cascade's range from the eye
    vec4 widths;
    vec4 map;           // cascades, texels a side
} shadows;

const float BLEND_BAND = 0.16;

struct Receiver {
    vec3 point;   // in the map: u, v, depth
    vec2 slope;   // of the surface's depth across the map, so that a wide filter does not shadow its own plane
    float layer;
    float width;  // of the map
};

int last_cascade() {
    return max(int(shadows.map.x) - 1, 0);
}

// Beyond the last cascade's range it is still the last, which has faded to full light.
int cascade_at(float range) {
    return min(int(dot(vec4(greaterThan(vec4(range), shadows.reaches)), vec4(1.0))), last_cascade());
}

// From 0 to 1, how far a cascade has faded into the next.
float cascade_blend(int cascade, float range) {
    float reach = dot(shadows.reaches, vec4(equal(ivec4(cascade), ivec4(0, 1, 2, 3))));
    float band = reach * BLEND_BAND * (cascade == last_cascade() ? 2.0 : 1.0);
    return range >= reach ? 1.0 : smoothstep(reach - band, reach, range);
}

// normal is the direction of the normal offset, and plane is the geometric normal of the triangle.
Receiver receiver_in(int cascade, vec3 position, vec3 normal, vec3 plane) {
    float width = dot(shadows.widths, vec4(equal(ivec4(cascade), ivec4(0, 1, 2, 3))));
    mat4 to_light = shadows.to_light[cascade];
    // Lifting the point by more than a texel prevents acne, and unlike a depth bias leaves no gap under a caster.
    vec3 point = (to_light * vec4(position + normal * (1.7 * width / shadows.map.y), 1.0)).xyz;
    vec3 tilt = mat3(to_light) * plane;
    vec2 slope = tilt.xy / max(-tilt.z, 0.02) * width / SHADOW_DEPTH;
    return Receiver(point / vec3(width, width, SHADOW_DEPTH) + 0.5, slope, float(cascade), width);
}
