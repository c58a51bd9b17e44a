#include "far_pixels.glsl"
#include "land_shadow.glsl"

in vec3 position;
in vec3 texel;
in vec4 haze;
flat in vec3 corner;
#ifdef CUT
flat in float dissolve;
#endif
out vec4 color;

vec4 atlas_at(vec2 place) {
    return textureLod(tile_atlas, place / vec2(textureSize(tile_atlas, 0)), 0.0);
}

// Three numbers from -0.5 to 0.5 for each cube of half a cell, which fade once those are smaller than a pixel.
// They break the smooth blends between samples into blocks.
vec3 grain_at(float height) {
    vec3 place = 2.0 * vec3(texel.xy - corner.xy, height / corner.z + 0.25);
    vec3 blur = fwidth(place);
    uvec3 bits = uvec3(ivec3(floor(place))) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint hash = (bits.x ^ bits.y ^ bits.z) * 2246822519u;
    vec3 rolls = vec3(ivec3(uvec3(hash ^ hash >> 15) >> uvec3(8, 16, 24) & 255u)) / 255.0 - 0.5;
    return rolls * (1.0 - smoothstep(0.7, 2.0, max(max(blur.x, blur.y), blur.z)));
}

// How much of a pixel shows the risers of steps, if they take this share of each block of height.
float risers_at(float height, float share) {
    float blur = max(fwidth(height), 1e-3);
    vec2 ends = height + vec2(-0.5, 0.5) * blur, below = floor(ends) * share + min(fract(ends), share);
    return mix(clamp((below.y - below.x) / blur, 0.0, 1.0), share, smoothstep(0.3, 0.8, blur));
}

// A slope is a staircase of blocks too small to draw. Each of the three faces that the eye can see is lit as a block's
// is, and counts by how much of the pixel it covers. trees is the upright area that is not steps.
vec3 staircase(vec3 top, vec3 side, vec2 slope, float trees, float height, float sunlit) {
    vec3 view = normalize(position), toward = frame.key_direction.xyz;
    vec2 facing = -sign(view.xz), steps = max(-facing * slope, 0.0) * abs(view.xz), bumps = trees * abs(view.xz);
    float risers = steps.x + steps.y, crowns = bumps.x + bumps.y;
    float treads = max(-view.y, 0.0) + 0.06 + 0.2 * (risers + crowns), share = risers / (risers + treads);
    share = mix(risers_at(height, share), share, min(3.0 * trees, 1.0));
    share = mix(share, 1.0, crowns / (risers + crowns + treads));
    vec2 ways = (steps + bumps + 1e-4) / (risers + crowns + 2e-4), outdoors = vec2(1.0, 0.0);
    // Steps that lean away from the light shade each other.
    vec3 key = frame.key_color.rgb * sunlit * smoothstep(-0.3, 0.1, toward.y - dot(slope, toward.xz));
    vec3 sides = ambient_light(vec3(ways.x, 0, 0), outdoors, sunlit) + key * dot(max(facing * toward.xz, 0.0), ways);
    return mix(top * (ambient_light(vec3(0, 1, 0), outdoors, sunlit) + key * toward.y), side * sides, share);
}

void main() {
    float height = position.y + frame.eye_fraction.y + float(frame.eye_block.y);
    vec3 grain = grain_at(height);
    vec2 place = corner.xy + clamp(texel.xy - corner.xy + 1.1 * grain.xy, -0.5, float(TILE_CELLS) + 1.5);
    vec4 top = atlas_at(place), side = atlas_at(place + SIDES);
    vec2 slope = (atlas_at(place + SHAPES).rg - 128.0 / 255.0) * (2.0 * MAX_SLOPE);
    float depth = water_depth(top.a), trees = min(2.0 * side.a, 1.0), sunlit = land_shadow(position);
    float wet = clamp(0.5 + depth / max(fwidth(depth), 0.01), 0.0, 1.0);
    slope += 1.6 * grain.yz * (abs(slope.x) + abs(slope.y) + 2.0 * trees - 0.1);
    top.rgb *= top.rgb;
    vec3 land = staircase(top.rgb, side.rgb * side.rgb, slope, trees, height - 0.5, sunlit) * (1.0 + trees * grain.z);
    land = mix(land, top.rgb * GLOW, max(2.0 * side.a - 1.0, 0.0));
    color = far_color(mix(land, far_water(top.rgb, max(depth, 1.0), position, sunlit), wet), haze, texel.z);
#ifdef CUT
    if (top.a < 0.125 || is_cut_away(position.xz, dissolve)) {
        discard;
    }
#endif
}
