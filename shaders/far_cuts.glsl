// Which pixels of far land are left out: while tiles dissolve, and where a stand-in's chunk is there.
#include "far_tiles.glsl"
#include "sampling.glsl"

#ifdef CUT
// Which chunks are missing, from a corner that is relative to the eye.
uniform sampler2D source;
uniform vec2 mask_corner;

bool is_cut_away(vec2 place, float dissolve) {
    float threshold = dither(gl_FragCoord.xy);
    ivec2 chunk = clamp(ivec2(floor((place - mask_corner) / 16.0)), ivec2(0), textureSize(source, 0) - 1);
    bool has_chunk = ranges.w > 0.0 && texelFetch(source, chunk, 0).r < 0.5;
    return has_chunk || (dissolve >= 0.0 ? threshold >= dissolve : threshold < dissolve + 1.0);
}
#endif
