// The first-person hand. Each corner is lit as if it were at the eye, which is never in a wall.
#undef FINE  // Its soft shadows need a fragment's place.
#include "lighting.glsl"
#include "land_shadow.glsl"
#include "shadow.glsl"
#include "lamps.glsl"

// To the camera's space, and from there to the world's axes.
uniform mat4 pose;
uniform mat4 turn;
uniform vec2 focal_length;
uniform vec2 levels;

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 corner_texel;
layout(location = 3) in vec4 tint;  // w: 1 if it glows

out vec3 texel;
out vec3 light;

const float HELD_GLOW = 1.7;
const float NEAR = 0.05;
// Its depths fill this share of the range, nearer than any wall can come.
const float DEPTHS = 0.004;

void main() {
    vec4 seen = pose * vec4(corner, 1.0);
    float range = -seen.z;
    gl_Position = vec4(seen.xy * focal_length, 2.0 * DEPTHS * (range - NEAR) - range, range);
    texel = corner_texel;

    vec3 normal = normalize(mat3(turn) * mat3(pose) * facing), to_key = frame.key_direction.xyz;
    float unshaded = land_shadow(vec3(0.0));
    bool submerged = frame.liquid.w > 0.0;
    float sunlit = submerged ? sun_through_water(levels.x) : open_to_sky(levels.x);
    sunlit *= key_shadow(vec3(0.0), to_key, to_key) * unshaded * max(dot(normal, to_key), 0.0);
    light = ambient_light(normal, levels, unshaded) + frame.key_color.rgb * sunlit + lamps_diffuse(vec3(0.0), normal);
    light *= submerged ? water_tint(levels.x) : vec3(1.0);
    light = mix(light, vec3(HELD_GLOW), tint.w) * tint.rgb;
}
