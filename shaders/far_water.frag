#include "far_cuts.glsl"
#include "far_water.glsl"

in vec3 position;
in vec4 texel;
in vec4 haze;
flat in vec4 cells;
flat in float dissolve;
out vec4 color;

void main() {
    vec4 bed = texelFetch(tile_atlas, ivec2(clamp(texel.xy, cells.xy, cells.zw)), 0);
    vec3 lit = far_water(bed.rgb * bed.rgb, max(water_depth(bed.a), 1.0), position, texel.w);
    color = far_color(mix(lit, haze.rgb, haze.a), texel.z, 1.0);
#ifdef CUT
    if (is_cut_away(position.xz, dissolve)) {
        discard;
    }
#endif
}
