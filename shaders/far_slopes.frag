#include "far_cuts.glsl"
#include "far_stairs.glsl"
#include "far_water.glsl"
#include "land_shadow.glsl"
#define VARYING in
#include "far_slopes_varyings.glsl"

out vec4 color;

// Three numbers from -0.5 to 0.5 for each cube of half a cell, which fade once those are smaller than a pixel.
// They break the smooth blends between samples into blocks.
vec3 grain() {
    vec3 place = 2.0 * texel.xyz + vec3(0.0, 0.0, 0.5), blur = fwidth(place);
    uvec3 bits = uvec3(ivec3(place)) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint hash = (bits.x ^ bits.y ^ bits.z) * 2246822519u;
    vec3 rolls = vec3(ivec3(uvec3(hash ^ hash >> 15) >> uvec3(8, 16, 24) & 255u)) / 255.0 - 0.5;
    return rolls * clamp(1.5 - 0.75 * max(max(blur.x, blur.y), blur.z), 0.0, 1.0);
}

// From 0 to 1 across a coast, within a pixel.
float wetness(float depth) {
    return clamp(0.5 + depth / max(fwidth(depth), 0.01), 0.0, 1.0);
}

#ifdef SHADOWS
// How much of a pixel shows the risers of steps, if they take this share of each block of height.
float risers_at(float height, float share) {
    float blur = max(fwidth(height), 1e-3);
    vec2 ends = height + vec2(-0.5, 0.5) * blur, below = floor(ends) * share + min(fract(ends), share);
    return mix(clamp((below.y - below.x) / blur, 0.0, 1.0), share, smoothstep(0.3, 0.8, blur));
}

vec3 shaded(out vec4 top) {
    vec3 rolls = grain();
    // With several samples a pixel, its middle may lie far outside a thin triangle.
    vec2 place = corner + clamp(texel.xy - corner + rolls.xy, -0.5, float(TILE_CELLS) + 1.5), slope = slope_at(place);
    top = atlas_at(place);
    vec4 side = atlas_at(place + SIDES);
    float depth = water_depth(top.a), trees = min(2.0 * side.a, 1.0), sunlit = land_shadow(position);
    slope += 1.6 * rolls.yz * (abs(slope.x) + abs(slope.y) + 2.0 * trees - 0.1);
    Stairs stairs = stairs_at(position, slope, side.a, sunlit);
    float risers = mix(risers_at(in_world(position).y - 0.5, stairs.risers), stairs.risers, min(3.0 * trees, 1.0));
    vec3 bed = top.rgb * top.rgb;
    vec3 land = mix(bed * stairs.top_light, side.rgb * side.rgb * stairs.side_light, mix(risers, 1.0, stairs.crowns));
    vec3 lit = mix(land * (1.0 + trees * rolls.z), far_water(bed, max(depth, 1.0), position, sunlit), wetness(depth));
    return mix(lit, haze.rgb, haze.a);
}
#else
vec3 shaded(out vec4 top) {
    vec3 rolls = grain();
    top = atlas_at(texel.xy + rolls.xy);
    vec3 side = texelFetch(tile_atlas, ivec2(texel.xy + rolls.xy + SIDES), 0).rgb;
    vec3 land = top.rgb * top.rgb * top_light + side * side * side_light * (1.0 + 0.5 * rolls.z) + air;
    return mix(land, water, wetness(water_depth(top.a)));
}
#endif

void main() {
    vec4 top;
    vec3 hazy = shaded(top);
    color = far_color(hazy, texel.w, wetness(water_depth(top.a)));
#ifdef CUT
    if (top.a < 0.125 || is_cut_away(position.xz, dissolve)) {
        discard;
    }
#endif
}
