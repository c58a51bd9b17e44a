// Cascaded shadow maps of the sun or moon. Lengths are in blocks.
#include "sampling.glsl"

#ifdef SHADOWS
layout(std140) uniform Shadows {
    mat4 to_light[4];   // to x and y across the map and z away from the light, all from the map's middle
    vec4 reaches;       // how far from the eye each cascade serves
    vec4 widths;
    vec4 map;           // cascades, texels a side, depth
} shadows;

uniform sampler2DArrayShadow shadow_map;
uniform sampler2DArray shadow_depths;

// The penumbra's radius for each block between caster and receiver. The real sun's is 0.005.
const float LIGHT_SIZE = 0.022;
const float WIDEST_PENUMBRA = 0.7;
const float BLEND_BAND = 0.16;

struct Receiver {
    vec3 point;   // in the map: u, v, depth
    vec2 slope;   // of the surface's depth across the map, so that a wide filter does not shadow its own plane
    float layer;
};

float lit_within(Receiver at, float radius, int taps, vec2 spoke) {
    float lit = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        vec2 offset = spoke * radius * sqrt((float(tap) + 0.5) / float(taps));
        lit += texture(shadow_map, vec4(at.point.xy + offset, at.layer, at.point.z + dot(offset, at.slope)));
        spoke = next_spoke(spoke);
    }
    return lit / float(taps);
}

#ifdef FINE
// Percentage-closer soft shadows (Fernando, 2005): find the blockers, size the penumbra, then filter.
float filtered_shadow(Receiver at, float width, float texel) {
    const int SEARCH_TAPS = 12;
    float turn = dither(gl_FragCoord.xy);
    vec2 spoke = spoke_at(turn);
    float search = max(WIDEST_PENUMBRA / width, texel * 2.0);
    float gaps = 0.0, weights = 0.0;
    for (int tap = 0; tap < SEARCH_TAPS; tap++) {
        // Taps crowd the middle, where a thin caster close by must not be missed.
        float out_by = (float(tap) + turn * min(float(tap), 1.0)) / float(SEARCH_TAPS);
        vec2 offset = spoke * search * out_by;
        float depth = textureLod(shadow_depths, vec3(at.point.xy + offset, at.layer), 0.0).r;
        float gap = (at.point.z + dot(offset, at.slope) - depth) * shadows.map.z;
        // A blocker counts only if its penumbra can reach this far.
        if (gap > 0.0 && gap * LIGHT_SIZE / width + texel * 2.0 > search * out_by * 0.7) {
            gaps += gap;
            weights += 1.0;
        }
        spoke = next_spoke(spoke);
    }
    float penumbra = min(gaps / max(weights, 1.0) * LIGHT_SIZE, WIDEST_PENUMBRA) / width;
    return lit_within(at, max(penumbra, texel * 1.2), weights == 0.0 ? 4 : 20, spoke);
}
#else
float filtered_shadow(Receiver at, float width, float texel) {
    return lit_within(at, texel * 1.3, 4, vec2(1, 0));
}
#endif

float cascade_shadow(int cascade, vec3 position, vec3 normal, vec3 plane) {
    float width = shadows.widths[cascade], texel = 1.0 / shadows.map.y;
    // Lifting the point by more than a texel prevents acne, and unlike a depth bias leaves no gap under a caster.
    vec3 point = (shadows.to_light[cascade] * vec4(position + normal * (1.7 * texel * width), 1.0)).xyz;
    vec3 tilt = mat3(shadows.to_light[cascade]) * plane;
    vec2 slope = tilt.xy / max(-tilt.z, 0.02) * width / shadows.map.z;
    point = point / vec3(width, width, shadows.map.z) + 0.5;
    return filtered_shadow(Receiver(point, slope, float(cascade)), width, texel);
}

// 1 in full light. normal is the way to step off the surface, and plane is the normal of its triangle.
float key_shadow(vec3 position, vec3 normal, vec3 plane) {
    float range = length(position);
    int cascades = int(shadows.map.x);
    int cascade = int(dot(vec4(greaterThan(vec4(range), shadows.reaches)), vec4(1.0)));
    if (cascade >= cascades) {
        return 1.0;
    }
    float reach = shadows.reaches[cascade];
    bool last = cascade + 1 == cascades;
    float onwards = smoothstep(reach * (1.0 - BLEND_BAND * (last ? 2.0 : 1.0)), reach, range);
    // A loop, not a branch: a software renderer would run both sides of that for every pixel.
    float lit = last ? onwards : 0.0;
    for (int next = 0; next < (onwards > 0.0 && !last ? 2 : 1); next++) {
        lit += cascade_shadow(cascade + next, position, normal, plane) * (next == 0 ? 1.0 - onwards : onwards);
    }
    return lit;
}
#else
float key_shadow(vec3 position, vec3 normal, vec3 plane) {
    return 1.0;
}
#endif
