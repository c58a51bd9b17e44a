#include "far_pixels.glsl"

#if defined(CUT) || defined(WATER)
centroid in vec3 position;
#endif
centroid in vec4 texel;
centroid in vec3 light;
centroid in vec4 haze;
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
    vec4 ground = texelFetch(tile_atlas, ivec2(texel.xy), 0);
#ifdef WATER
    vec3 lit = far_water(ground.rgb * ground.rgb, max(water_depth(ground.a), 1.0), position, light.r);
#else
    vec3 lit = light * (texel.z > 0.5 ? ground.rgb * ground.rgb : vec3(1.0));
#endif
    color = far_color(lit, haze, texel.w);
}
