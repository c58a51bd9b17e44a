// How a pixel of far land is cut away, shaded as water, and written.
#include "far_tiles.glsl"
#include "lighting.glsl"
#include "tone.glsl"
#include "water.glsl"

uniform vec4 water_color;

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

// What voxel.frag would make of a bed, and of the water over it.
vec3 far_water(vec3 bed, float depth, vec3 position, float sunlit) {
    const vec3 UP = vec3(0, 1, 0);
    float level = max(1.0 - max(depth - 1.0, 0.0) / float(MAX_LIGHT), DEEP_LEVEL);
    vec3 key = frame.key_color.rgb * frame.key_direction.y * sunlit;
    bed *= water_tint(level) * (ambient_light(UP, vec2(level, 0.0), sunlit) + key * sun_through_water(level));
    vec4 body = vec4(water_color.rgb * (ambient_light(UP, vec2(1.0, 0.0), sunlit) + key), water_color.a);
    float thickness = depth * length(position) / max(abs(position.y), 0.01);
    vec4 water = water_surface(body, position, UP, thickness, 1.0, sunlit);
    return mix(bed, water.rgb, water.a);
}

vec4 far_color(vec3 lit, vec4 haze, float opacity) {
    vec4 color = vec4(finish(mix(lit, haze.rgb, haze.a)), 1.0) * clamp(opacity, 0.0, 1.0);
#ifndef FINE
    color.rgb = to_srgb(color.rgb);
#endif
    return color;
}
