// What the shaders of far land share. voxel/horizon/painting.py describes a tile's picture.
#include "frame.glsl"
#include "tone.glsl"

uniform sampler2D tile_atlas;
// The near plane; how far from the eye the chunks hide this land; where it ends; and 1 if it stands in for chunks.
uniform vec4 ranges;
uniform float progress;

const vec2 SIDES = vec2(TILE_SAMPLES, 0), SHAPES = vec2(2 * TILE_SAMPLES, 0);

// The texel of a tile's first cell. The samples before it come first.
vec2 atlas_corner(int slot) {
    return vec2(slot % ATLAS_COLUMNS * 3, slot / ATLAS_COLUMNS) * float(TILE_SAMPLES) + 1.0;
}

// In blocks, from the alpha of the tops. It is negative on land.
float water_depth(float stored) {
    return (stored - SHORE) * DEPTH_RANGE;
}

// Above 0, the share of pixels that a quarter of a tile has so far. One that is going has the rest, and gives that less 1.
float dissolve_of(vec4 tile, int quarter) {
    int bits = int(tile.w) >> quarter & 0x11;
    return bits == 0x11 ? 1.0 : bits == 1 ? progress : min(progress - 1.0, -1e-6);
}

vec4 far_clip(vec3 position) {
    vec4 clip = frame.view_projection * vec4(position, 1.0);
    return vec4(clip.xy, clip.w - 2.0 * ranges.x, clip.w);
}

// A stand-in fades as its chunk would. Far land fades into the sky at the horizon.
float far_opacity(vec3 position) {
    float start = ranges.w > 0.0 ? frame.fog.x : frame.far_land.z;
    float faded = smoothstep(start, ranges.z, length(position.xz));
    return 1.0 - faded * faded;
}

// 1 where the chunks begin to fade, and 0 from the middle of their fade. Far land is only about right, so it draws
// back inside the real land before that hides it: otherwise it would show around the outlines, and then vanish.
float far_retreat(vec2 place) {
    return (1.0 - ranges.w) * (1.0 - smoothstep(frame.fog.x, mix(frame.fog.x, frame.fog.y, 0.7), length(place)));
}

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
