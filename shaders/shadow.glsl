// Filters the shadow maps of the sun or moon. Lengths are in blocks.
#include "sampling.glsl"

#ifdef SHADOWS
#include "cascades.glsl"

uniform sampler2DArrayShadow shadow_map;
uniform sampler2DArray shadow_depths;

// The penumbra's radius for each block between caster and receiver. The real sun's is 0.005.
const float LIGHT_SIZE = 0.022;
const float WIDEST_PENUMBRA = 0.7;

float shadow_texel() {
    return 1.0 / float(max(textureSize(shadow_map, 0).x, 1));
}

// Percentage-closer filtering over a disc.
float pcf(Receiver at, float radius, int taps, vec2 radial) {
    float lit = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        vec2 offset = radial * radius * sqrt((float(tap) + 0.5) / float(taps));
        // A branch has no derivatives, and this sampler has no textureLod.
        vec4 point = vec4(at.point.xy + offset, at.layer, at.point.z + dot(offset, at.slope));
        lit += textureGrad(shadow_map, point, vec2(0.0), vec2(0.0));
        radial = rotate_golden(radial);
    }
    return lit / float(taps);
}

#ifdef FINE
// Percentage-closer soft shadows (Fernando, 2005): find the blockers, size the penumbra, then filter.
float filtered_shadow(Receiver at, bool distant) {
    const int SEARCH_TAPS = 12;
    float texel = shadow_texel(), turn = dither(gl_FragCoord.xy);
    vec2 radial = unit_circle(turn);
    float search = max(WIDEST_PENUMBRA / at.width, texel * 2.0);
    float gaps = 0.0, weights = 0.0;
    for (int tap = 0; tap < SEARCH_TAPS; tap++) {
        // Taps are densest in the middle, where a thin caster close by must not be missed.
        float out_by = (float(tap) + turn * min(float(tap), 1.0)) / float(SEARCH_TAPS);
        vec2 offset = radial * search * out_by;
        float depth = textureLod(shadow_depths, vec3(at.point.xy + offset, at.layer), 0.0).r;
        float gap = (at.point.z + dot(offset, at.slope) - depth) * SHADOW_DEPTH;
        // A blocker counts only if its penumbra can reach this far.
        if (gap > 0.0 && gap * LIGHT_SIZE / at.width + texel * 2.0 > search * out_by * 0.7) {
            gaps += gap;
            weights += 1.0;
        }
        radial = rotate_golden(radial);
    }
    float penumbra = min(gaps / max(weights, 1.0) * LIGHT_SIZE, WIDEST_PENUMBRA) / at.width;
    return pcf(at, max(penumbra, texel * 1.2), weights == 0.0 ? 4 : 20, radial);
}
#else
// In the distance a texel covers so few pixels that the sampler's own smoothing is enough.
float filtered_shadow(Receiver at, bool distant) {
    return pcf(at, distant ? 0.0 : shadow_texel() * 1.3, distant ? 1 : 4, vec2(1, 0));
}
#endif

// 1 in full light. The arguments are those of receiver_in.
float key_shadow(vec3 position, vec3 normal, vec3 plane) {
    float range = length(position);
    int cascade = cascade_at(range), last = last_cascade();
    float blend = cascade_blend(cascade, range), lit = cascade == last ? blend : 0.0;
    // A loop, not a branch: a software renderer would run both sides of that for every pixel.
    for (int next = 0; next < (blend > 0.0 && cascade < last ? 2 : 1); next++) {
        Receiver at = receiver_in(cascade + next, position, normal, plane);
        lit += filtered_shadow(at, cascade + next == last) * (next == 0 ? 1.0 - blend : blend);
    }
    return blend < 1.0 || cascade < last ? lit : 1.0;
}
#else
float key_shadow(vec3 position, vec3 normal, vec3 plane) {
    return 1.0;
}
#endif
