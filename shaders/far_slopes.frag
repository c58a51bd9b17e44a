#include "far_pixels.glsl"

centroid in vec3 position;
centroid in vec3 texel;
centroid in vec4 haze;
#ifdef CUT
flat in float dissolve;
#endif
out vec4 color;

vec4 atlas_at(vec2 square) {
    return textureLod(tile_atlas, (texel.xy + square) / vec2(textureSize(tile_atlas, 0)), 0.0);
}

// A slope is a staircase of blocks too small to draw. Each of the three faces that the eye can see is lit as a block's
// is, and counts by how much of the pixel it covers.
vec3 staircase(vec3 top, vec3 side, vec2 slope, float bumps, float sunlit) {
    vec3 view = normalize(position), toward = frame.key_direction.xyz;
    vec2 facing = -sign(view.xz);
    vec2 shares = (max(-facing * slope, 0.0) + bumps) * abs(view.xz);
    float top_share = max(-view.y, 0.0) + 0.06 + 0.25 * (shares.x + shares.y);
    // Steps that lean away from the light shade each other.
    vec3 key = frame.key_color.rgb * sunlit * smoothstep(-0.25, 0.1, toward.y - dot(slope, toward.xz));
    vec2 outdoors = vec2(1.0, 0.0), lit = max(facing * toward.xz, 0.0);
    vec3 sides = ambient_light(vec3(1, 0, 0), outdoors) * shares.x + ambient_light(vec3(0, 0, 1), outdoors) * shares.y;
    vec3 tops = (ambient_light(vec3(0, 1, 0), outdoors) + key * toward.y) * top_share;
    return (top * tops + side * (sides + key * dot(lit, shares))) / (top_share + shares.x + shares.y);
}

void main() {
    vec4 top = atlas_at(vec2(0.0));
#ifdef CUT
    if (top.a < 0.125 || is_cut_away(position.xz, dissolve)) {
        discard;
    }
#endif
    vec4 side = atlas_at(SIDES);
    vec2 slope = (atlas_at(SHAPES).rg - 128.0 / 255.0) * (2.0 * MAX_SLOPE);
    float depth = water_depth(top.a), sunlit = 1.0;
    top.rgb *= top.rgb;
    vec3 land = staircase(top.rgb, side.rgb * side.rgb, slope, min(2.0 * side.a, 1.0), sunlit);
    land = mix(land, top.rgb * GLOW, max(2.0 * side.a - 1.0, 0.0));
    float wet = clamp(0.5 + depth / max(fwidth(depth), 0.01), 0.0, 1.0);
    color = far_color(mix(land, far_water(top.rgb, max(depth, 1.0), position, sunlit), wet), haze, texel.z);
}
