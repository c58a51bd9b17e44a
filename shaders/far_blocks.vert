// A corner of a far column or box. voxel/horizon/meshing.py describes the quads.
#include "far_tiles.glsl"
#include "fog.glsl"
#include "lighting.glsl"
#include "land_shadow.glsl"
#define VARYING out
#include "far_blocks_varyings.glsl"

uniform usamplerBuffer quads;
uniform samplerBuffer tiles;

const vec2 WHITE = vec2(3 * TILE_SAMPLES * ATLAS_COLUMNS, 0) + 0.5;

void main() {
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    uint face = quad.z >> 16 & 7u, kind = quad.z >> (16 + KIND_SHIFT) & 3u;
    int slot = int(quad.z >> (16 + SLOT_SHIFT)), number = gl_VertexID & 3;
    vec4 tile = texelFetch(tiles, slot);
    vec3 size = vec3(quad.y & 0xFFFFu, (quad.z >> 8 & 255u) + 1u, quad.y >> 16);
    vec3 local = vec3(quad.x & 0xFFFFu, quad.z & 255u, quad.x >> 16) - vec3(QUAD_MARGIN, 0, QUAD_MARGIN) + 0.5 * size;
    vec3 middle = local + vec3(tile.x, -float(frame.eye_block.y) - frame.eye_fraction.y, tile.y);

    float way = float(face & 1u) * 2.0 - 1.0;
    vec3 normal = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * way;
    vec3 up = normal.y != 0.0 ? vec3(0, 0, -way) : vec3(0, 1, 0);
    vec3 along = cross(up, normal) * (number == 1 || number == 2 ? 1.0 : -1.0) + (number >= 2 ? up : -up);
    vec3 offset = 0.5 * size * (normal + along);
    bool is_ground = kind == uint(GROUND_QUAD);
    vec2 in_atlas = atlas_corner(slot) + (normal.y == 0.0 ? SIDES : vec2(0.0)) + local.xz / tile.z;
    vec2 half_size = 0.5 * size.xz / tile.z - 0.02;
    texel.xy = is_ground ? in_atlas + sign(offset.xz) * half_size : WHITE;
#ifdef FINE
    texels = is_ground ? vec4(in_atlas - half_size, in_atlas + half_size) : WHITE.xyxy;
#endif

    float range = length(middle.xz), reach = 0.5 * length(size.xz), shade = 1.0;
    if (kind == uint(LEAF_QUAD)) {
        offset *= 1.0 - 0.6 * far_retreat(middle.xz);
        // Crowns differ a little, and darken downwards, or a forest would be one flat shape.
        vec2 trunk = floor(in_world(middle).xz + 0.25);
        shade = (0.96 + 0.3 * fract(dot(mod(trunk, 64.0), vec2(0.7548777, 0.5698403)))) * (offset.y > 0.0 ? 1.12 : 0.8);
    }
    // Merged quads meet in T-junctions, which would leave pinholes.
    vec3 place = middle + offset + along * range * 0.1 * frame.screen.w / frame.screen.y;
#ifdef WATER
    place.y -= WATER_DROP;
    // Near water is clear, so this shows through it wherever the ray goes on to a bed beyond the chunks.
    bool is_hidden = (range + reach) * (DEPTH_RANGE - middle.y) < -middle.y * ranges.y;
#else
    bool is_hidden = range + reach < (is_ground || ranges.w > 0.0 ? ranges.y : frame.fog.x);
#endif
    gl_Position = is_hidden || range - reach > ranges.z ? vec4(0, 0, 0, 1) : far_clip(place);

    texel.z = far_opacity(place);
    vec4 haze = haze_at(place, 1.0);
    air = haze.rgb * haze.a;
    vec3 root = vec3(uvec3(quad.w) >> uvec3(0, 8, 16) & 255u) / 255.0;
    float sunlit = land_shadow(place);
#ifdef WATER
    light = vec2(sunlit, 1.0 - haze.a);
#else
    light = ambient_light(normal, vec2(1.0, 0.0), sunlit) + frame.key_color.rgb * max(dot(normal, frame.key_direction.xyz), 0.0) * sunlit;
    light = (kind == uint(GLOWING_QUAD) ? vec3(GLOW) : light) * (is_ground ? vec3(1.0) : root * root * shade) * (1.0 - haze.a);
#endif
#if defined(CUT) || defined(WATER)
    position = place;
#endif
#ifdef CUT
    cut = vec3(-0.25 * normal.xz, dissolve_of(tile, int(quad.w >> 24)));
#endif
}
