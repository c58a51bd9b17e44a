// Point and spot lights.
#include "frame.glsl"

layout(std140) uniform Lamps {
    ivec4 count;
    vec4 shadowed;       // x: the lamp that has the shadow map, or -1; y: how strong its shadow is
    vec4 low;            // the corners of a box round all that they light
    vec4 high;
    vec4 positions[32];  // w: 1 / range squared
    vec4 colors[32];     // w: the offset of the cone's ramp
    vec4 cones[32];      // the axis, times the slope of that ramp
} lamps;

#ifdef FINE
uniform samplerCubeShadow lamp_shadow_map;

// How much of the lamp that has the shadow map reaches a point.
float lamp_shadow(vec3 position, vec3 normal) {
    if (lamps.shadowed.x < 0.0) {
        return 1.0;
    }
    vec4 lamp = lamps.positions[int(lamps.shadowed.x)];
    float range = max(inversesqrt(lamp.w), 2.0 * LAMP_NEAR);
    float texel = distance(position, lamp.xyz) * 2.0 / float(LAMP_MAP_SIZE);
    vec3 point = position - lamp.xyz + normal * (texel * 3.0 + 0.01);
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0))) * texel * 1.2;
    vec3 along = cross(normal, across);
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec3 at = point + across * (float(tap & 1) * 2.0 - 1.0) + along * (float(tap & 2) - 1.0);
        float depth = max(max(abs(at.x), abs(at.y)), abs(at.z));
        // A branch has no derivatives, and this sampler has no textureLod.
        vec4 compared = vec4(at, (1.0 - LAMP_NEAR / depth) / (1.0 - LAMP_NEAR / range));
        lit += textureGrad(lamp_shadow_map, compared, vec3(0.0), vec3(0.0));
    }
    return mix(1.0, lit * 0.25, lamps.shadowed.y);
}
#else
float lamp_shadow(vec3 position, vec3 normal) {
    return 1.0;
}
#endif

// How many lamps to loop over: 0 for the many points that are out of range of all.
int lamp_count_at(vec3 position) {
    return all(greaterThan(position, lamps.low.xyz)) && all(lessThan(position, lamps.high.xyz)) ? lamps.count.x : 0;
}

// The light that a lamp sends to a point, and the direction to the lamp. shadow is from lamp_shadow.
vec3 lamp_light(int lamp, vec3 position, float shadow, out vec3 direction) {
    vec3 to_lamp = lamps.positions[lamp].xyz - position;
    float squared = max(dot(to_lamp, to_lamp), 1e-6);
    direction = to_lamp * inversesqrt(squared);
    // Inverse square, softened at the source and windowed to end at the range (Karis, 2013).
    float reach = squared * lamps.positions[lamp].w;
    float window = max(1.0 - reach * reach, 0.0);
    float cone = clamp(dot(lamps.cones[lamp].xyz, -direction) + lamps.colors[lamp].w, 0.0, 1.0);
    float amount = window * window * cone * cone * 14.0 / (squared + 4.0);
    return lamps.colors[lamp].rgb * amount * (lamp == int(lamps.shadowed.x) ? shadow : 1.0);
}

// The diffuse light of all the lamps.
vec3 lamps_diffuse(vec3 position, vec3 normal) {
    vec3 total = vec3(0.0), direction;
    int count = lamp_count_at(position);
    float shadow = count > 0 ? lamp_shadow(position, normal) : 1.0;
    for (int lamp = 0; lamp < count; lamp++) {
        vec3 light = lamp_light(lamp, position, shadow, direction);
        total += light * max(dot(normal, direction), 0.0);
    }
    return total;
}
