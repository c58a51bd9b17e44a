// A vertex of one patch of a tile's grid. The first row and column are a skirt, which closes the gap to another level.
#include "far_stairs.glsl"
#include "fog.glsl"
#ifndef SHADOWS
#include "far_water.glsl"
#include "land_shadow.glsl"
#endif
#define VARYING out
#include "far_slopes_varyings.glsl"

uniform samplerBuffer tiles;
uniform isamplerBuffer instance_rows;
// Cells from one vertex to the next.
uniform int stride;

// The depth of water that lies between two vertices on land.
const float SHALLOWS = 2.0;
const int PATCHES = TILE_CELLS / PATCH_CELLS, HALF = TILE_CELLS / 2;

void main() {
    int number = texelFetch(instance_rows, gl_InstanceID).r, slot = number / (PATCHES * PATCHES);
    int steps = PATCH_CELLS / stride;
    ivec2 vertex = ivec2(gl_VertexID % (steps + 2), gl_VertexID / (steps + 2)) - 1, inside = max(vertex, 0);
    ivec2 place_in_tile = ivec2(number % PATCHES, number / PATCHES % PATCHES), flipped = place_in_tile & 1;
    // The grid is turned so that its two skirts are on the edges of the tile's quarter.
    inside = (flipped.x != flipped.y ? inside.yx : inside) * stride;
    ivec2 first = place_in_tile * PATCH_CELLS, cell = first + abs(flipped * PATCH_CELLS - inside);
    bool is_skirt = vertex.x < 0 || vertex.y < 0;

    vec4 tile = texelFetch(tiles, slot);
    texel.xy = atlas_corner(slot) + vec2(cell) + 0.5;
    vec4 top = texelFetch(tile_atlas, ivec2(texel.xy), 0), shape = texelFetch(tile_atlas, ivec2(texel.xy + SHAPES), 0);
    float height = dot(shape.ba, vec2(256.0, 1.0)) * (255.0 / float(HEIGHT_STEPS)), depth = water_depth(top.a);
    vec3 place = vec3(tile.xy + vec2(cell) * tile.z, height - float(frame.eye_block.y) - frame.eye_fraction.y).xzy;
    // Inside the chunks it sinks out of sight.
    float sunk = far_retreat(place.xz) * tile.z + (1.0 - ranges.w) * max(ranges.y - length(place.xz), 0.0);
    place.y -= depth < 0.0 ? sunk : 0.0;
    gl_Position = far_clip(place - vec3(0.0, is_skirt ? 16.0 + 2.0 * tile.z : 0.0, 0.0));
    texel.zw = vec2(height / tile.z, far_opacity(place));
#ifdef SHADOWS
    haze = haze_at(place, 1.0);
    corner = atlas_corner(slot);
#else
    vec4 haze = haze_at(place, 1.0);
    float sunlit = land_shadow(place);
    Stairs stairs = stairs_at(place, slope_at(texel.xy), atlas_at(texel.xy + SIDES).a, sunlit);
    float sides = mix(stairs.risers, 1.0, stairs.crowns);
    top_light = stairs.top_light * (1.0 - sides) * (1.0 - haze.a);
    side_light = stairs.side_light * sides * (1.0 - haze.a);
    air = haze.rgb * haze.a;
    water = mix(far_water(top.rgb * top.rgb, max(depth, SHALLOWS), place, sunlit), haze.rgb, haze.a);
#endif
#if defined(SHADOWS) || defined(CUT)
    position = place;
#endif
#ifdef CUT
    dissolve = dissolve_of(tile, first.x / HALF + first.y / HALF * 2);
#endif
}
