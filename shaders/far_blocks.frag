#include "far_pixels.glsl"

#if defined(CUT) || defined(WATER)
in vec3 position;
#endif
in vec3 texel;
flat in vec4 texels;
in vec3 light;
in vec4 haze;
#ifdef CUT
flat in vec3 cut;
#endif
out vec4 color;

void main() {
#ifdef CUT
    if (is_cut_away(position.xz + cut.xy, cut.z)) {
        discard;
    }
#endif
    vec4 ground = texelFetch(tile_atlas, ivec2(clamp(texel.xy, texels.xy, texels.zw)), 0);
#ifdef WATER
    vec3 lit = far_water(ground.rgb * ground.rgb, max(water_depth(ground.a), 1.0), position, light.r);
#else
    vec3 lit = light * (texels.z > 0.0 ? ground.rgb * ground.rgb : vec3(1.0));
#endif
    color = far_color(lit, haze, texel.z);
}
