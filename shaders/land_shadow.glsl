// The shadows that hills and mountains cast, near and far. voxel/horizon/shadow_heights.py describes the maps.
#include "frame.glsl"

#ifdef LAND_SHADOWS
uniform sampler2DArray land_shadow_maps;

// Blocks of height over which light fades into shadow: nearby, and more for each block from the eye.
const float LAND_PENUMBRA = 3.0, LAND_PENUMBRA_GROWTH = 0.003;

// 1 in full light.
float land_shadow(vec3 position) {
    vec2 place = (position.xz - frame.land_shadow.xy) * (1.0 / float(LAND_MAP_CELL));
    float out_by = max(max(abs(place.x), abs(place.y)) * (1.0 / float(LAND_MAP_REACH)), 0.75);
    // One more than a float's exponent is its log2, rounded up.
    int level = min((floatBitsToInt(out_by) >> 23) - 126, LAND_MAPS - 1);
    vec2 at = (place * intBitsToFloat((127 - level) << 23) + 0.5) * (1.0 / float(LAND_MAP_SIZE)) + 0.5;
    vec2 tops = textureLod(land_shadow_maps, vec3(at, level), 0.0).rg;
    float top = mix(tops.r, tops.g, frame.land_shadow.z) * (65535.0 / float(LAND_MAP_STEPS));
    float depth = top - max(position.y + frame.eye_fraction.y + float(frame.eye_block.y), 0.0);
    float penumbra = LAND_PENUMBRA + LAND_PENUMBRA_GROWTH * max(abs(position.x), abs(position.z));
    return 1.0 - frame.land_shadow.w * smoothstep(0.0, 1.0, depth / penumbra);
}
#else
float land_shadow(vec3 position) {
    return 1.0;
}
#endif
