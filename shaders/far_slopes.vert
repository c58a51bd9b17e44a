// A vertex of one patch of a tile's grid. The outermost ring is a skirt, which closes the gap to another level.
#include "far_tiles.glsl"
#include "fog.glsl"

uniform samplerBuffer tiles;
uniform isamplerBuffer instance_rows;
// Cells from one vertex to the next.
uniform int stride;

out vec3 position;
out vec3 texel;  // in the atlas; z: opacity
out vec4 haze;
flat out vec3 corner;  // the tile's, in the atlas; z: blocks along a cell
#ifdef CUT
flat out float dissolve;
#endif

const int PATCHES = TILE_CELLS / PATCH_CELLS, HALF = TILE_CELLS / 2;

void main() {
    int number = texelFetch(instance_rows, gl_InstanceID).r, slot = number / (PATCHES * PATCHES);
    int steps = PATCH_CELLS / stride;
    ivec2 vertex = ivec2(gl_VertexID % (steps + 3), gl_VertexID / (steps + 3)) - 1, inside = clamp(vertex, 0, steps);
    ivec2 first = ivec2(number % PATCHES, number / PATCHES % PATCHES) * PATCH_CELLS, cell = first + inside * stride;
    // Only a quarter's edges need a skirt.
    bool is_skirt = any(notEqual((vertex - inside) * ivec2(equal(cell % HALF, ivec2(0))), ivec2(0)));

    vec4 tile = texelFetch(tiles, slot);
    corner = vec3(atlas_corner(slot), tile.z);
    texel.xy = corner.xy + vec2(cell) + 0.5;
    vec2 bytes = texelFetch(tile_atlas, ivec2(texel.xy + SHAPES), 0).ba;
    bool is_dry = water_depth(texelFetch(tile_atlas, ivec2(texel.xy), 0).a) < 0.0;
    position.xz = tile.xy + vec2(cell) * tile.z;
    position.y = dot(bytes, vec2(256.0, 1.0)) * (255.0 / float(HEIGHT_STEPS)) - float(frame.eye_block.y) - frame.eye_fraction.y;
    // Inside the chunks it sinks out of sight.
    float sunk = far_retreat(position.xz) * tile.z + (1.0 - ranges.w) * max(ranges.y - length(position.xz), 0.0);
    position.y -= is_dry ? sunk : 0.0;
    gl_Position = far_clip(position - vec3(0.0, is_skirt ? 16.0 + 2.0 * tile.z : 0.0, 0.0));
    texel.z = far_opacity(position);
    haze = haze_at(position, 1.0);
#ifdef CUT
    dissolve = dissolve_of(tile, first.x / HALF + first.y / HALF * 2);
#endif
}
