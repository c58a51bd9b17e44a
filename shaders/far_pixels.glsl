// How a pixel of far land is cut away, and written.
#include "far_tiles.glsl"
#include "sampling.glsl"
#include "tone.glsl"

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

// At the fine level, water gets an alpha a little over 1, by which far_backdrop.frag finds it.
vec4 far_color(vec3 hazy, float opacity, float wet) {
    vec4 color = vec4(finish(hazy), 1.0) * clamp(opacity, 0.0, 1.0);
#ifdef FINE
    color.a += WATER_MARK * wet * step(0.9999, opacity) * (1.0 - ranges.w);
#else
    color.rgb = to_srgb(color.rgb);
#endif
    return color;
}
