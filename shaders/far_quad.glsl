// Unpacks a corner of a far column or box. voxel/horizon/meshing.py describes the quads.
#include "far_tiles.glsl"

uniform usamplerBuffer quads;
uniform samplerBuffer tiles;

struct FarCorner {
    vec3 middle;  // of the box
    vec3 offset;  // from there
    vec3 normal;
    vec3 color;
    uint kind;
    vec2 range;   // the least and the most of the box, from the eye along the ground
    vec4 cells;   // the first and the last, in the atlas
    float dissolve;
};

FarCorner unpack_far_corner(int vertex) {
    uvec4 quad = texelFetch(quads, vertex >> 2);
    uint face = quad.z >> 16 & 7u;
    int slot = int(quad.z >> (16 + SLOT_SHIFT)), number = vertex & 3;
    vec4 tile = texelFetch(tiles, slot);
    vec3 size = vec3(quad.y & 0xFFFFu, (quad.z >> 8 & 255u) + 1u, quad.y >> 16);
    vec3 low = vec3(quad.x & 0xFFFFu, quad.z & 255u, quad.x >> 16) - vec3(QUAD_MARGIN, 0, QUAD_MARGIN);
    vec3 root = vec3(uvec3(quad.w) >> uvec3(0, 8, 16) & 255u) / 255.0;

    FarCorner corner;
    corner.middle = low + 0.5 * size + vec3(tile.x, -float(frame.eye_block.y) - frame.eye_fraction.y, tile.y);
    float way = float(face & 1u) * 2.0 - 1.0, range = length(corner.middle.xz);
    corner.normal = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * way;
    vec3 up = corner.normal.y != 0.0 ? vec3(0, 0, -way) : vec3(0, 1, 0);
    vec3 along = cross(up, corner.normal) * (number == 1 || number == 2 ? 1.0 : -1.0) + (number >= 2 ? up : -up);
    corner.kind = quad.z >> (16 + KIND_SHIFT) & 3u;
    // Merged quads meet in T-junctions, which would leave pinholes if they did not overlap a little.
    // But a skirt that grew upwards would stick out of level ground, and the hidden faces of boxes out of a wall.
    vec3 overlap = corner.kind == uint(GROUND_QUAD) ? vec3(along.x, min(along.y, 0.0), along.z) : vec3(0.0);
    corner.offset = 0.5 * size * (corner.normal + along) + overlap * range * 0.1 * frame.screen.w / frame.screen.y;
    corner.color = root * root;
    corner.range = range + vec2(-0.5, 0.5) * length(size.xz);
    corner.cells = atlas_corner(slot).xyxy + vec4(low.xz + 0.01, low.xz + size.xz - 0.01) / tile.z;
    corner.dissolve = dissolve_of(tile, int(quad.w >> 24));
    return corner;
}
