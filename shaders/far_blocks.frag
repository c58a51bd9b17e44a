#include "far_pixels.glsl"
#ifdef WATER
#include "far_water.glsl"
#endif
#define VARYING in
#include "far_blocks_varyings.glsl"

out vec4 color;

void main() {
#ifdef FINE
    vec4 ground = texelFetch(tile_atlas, ivec2(clamp(texel.xy, texels.xy, texels.zw)), 0);
#else
    vec4 ground = texelFetch(tile_atlas, ivec2(texel.xy), 0);
#endif
#ifdef WATER
    vec3 lit = far_water(ground.rgb * ground.rgb, max(water_depth(ground.a), 1.0), position, light.x) * light.y;
    color = far_color(lit + air, texel.z, 1.0);
#else
    color = far_color(ground.rgb * ground.rgb * light + air, texel.z, 0.0);
#endif
#ifdef CUT
    if (is_cut_away(position.xz + cut.xy, cut.z)) {
        discard;
    }
#endif
}
