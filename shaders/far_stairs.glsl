// A far slope is a staircase of blocks too small to draw. Each of the three faces that the eye can see is lit as a
// block's is, and counts by how much of the pixel it covers.
#include "far_tiles.glsl"
#include "lighting.glsl"

// As in voxel/horizon/painting.py.
const float BUMPS = 0.05;

struct Stairs {
    vec3 top_light;
    vec3 side_light;
    float risers;  // the share of a pixel that the sides of steps take, of what the trees leave
    float crowns;  // the share that the sides of trees take
};

vec4 atlas_at(vec2 place) {
    return textureLod(tile_atlas, place / vec2(textureSize(tile_atlas, 0)), 0.0);
}

vec2 slope_at(vec2 place) {
    return (atlas_at(place + SHAPES).rg - 128.0 / 255.0) * (2.0 * MAX_SLOPE);
}

// stored is the alpha of the sides.
Stairs stairs_at(vec3 position, vec2 slope, float stored, float sunlit) {
    vec3 view = normalize(position), toward = frame.key_direction.xyz;
    vec2 facing = -sign(view.xz);
    // All ground is painted with small bumps. Where it is quite level it has none, and must match the columns.
    float upright = min(2.0 * stored, 1.0) - BUMPS * (1.0 - smoothstep(0.01, 0.03, abs(slope.x) + abs(slope.y)));
    vec2 steps = max(-facing * slope, 0.0) * abs(view.xz), trees = max(upright, 0.0) * abs(view.xz);
    float risers = steps.x + steps.y, crowns = trees.x + trees.y;
    float treads = max(-view.y, 0.0) + 0.06 + 0.2 * (risers + crowns), glow = max(2.0 * stored - 1.0, 0.0);
    vec2 ways = (steps + trees + 1e-4) / (risers + crowns + 2e-4), outdoors = vec2(1.0, 0.0);
    // Steps that lean away from the light shade each other.
    vec3 key = frame.key_color.rgb * sunlit * smoothstep(-0.3, 0.1, toward.y - dot(slope, toward.xz));
    vec3 top = ambient_light(vec3(0, 1, 0), outdoors, sunlit) + key * toward.y;
    vec3 side = ambient_light(vec3(ways.x, 0, 0), outdoors, sunlit) + key * dot(max(facing * toward.xz, 0.0), ways);
    return Stairs(
        mix(top, vec3(GLOW), glow), mix(side, vec3(GLOW), glow), risers / (risers + treads), crowns / (risers + crowns + treads)
    );
}
