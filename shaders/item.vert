// A dropped item, which bobs and turns, or one in an avatar's hand.
#include "lighting.glsl"
#include "land_shadow.glsl"
#include "fog.glsl"
#include "lamps.glsl"
#include "sampling.glsl"

// Two texels each: the place and a seed in 0..1; sky and block light, which copy of a stack it is, and 1 if afloat.
uniform samplerBuffer instance_rows;
uniform int first_instance;
uniform vec3 origin;  // what the places count from, relative to the eye
uniform mat4 pose;
uniform float lying;  // 0 in a hand
uniform float item_range;

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 corner_texel;
layout(location = 3) in vec4 tint;  // x: 1 if it has no holes; y: 1 if it is flat; w: 1 if it glows

out vec3 texel;
out vec3 ambient;
flat out vec3 key_light;
flat out vec3 middle;
flat out vec4 haze;
flat out vec2 opacity;  // added to the texture's alpha; of the whole, at the edge of the world

const float ITEM_GLOW = 1.7;

void main() {
    vec4 place = texelFetch(instance_rows, 2 * (first_instance + gl_InstanceID));
    vec4 look = texelFetch(instance_rows, 2 * (first_instance + gl_InstanceID) + 1);
    float time = frame.eye_fraction.w, angle = lying * (place.w * TAU + time * 1.1);
    mat3 turn = mat3(cos(angle), 0, -sin(angle), 0, 1, 0, sin(angle), 0, cos(angle)) * mat3(pose);
    float side = look.z > 1.5 ? -1.0 : look.z;
    vec3 shift = side * mix(vec3(0.1, 0.0, 0.075), vec3(0.07, 0.0, 0.05), tint.y) + vec3(0, 0.045 * look.z, 0);
    float lift = lying * (0.08 + 0.045 * sin(time * 2.2 + place.w * 40.0)) * (1.0 - 0.6 * look.w);
    middle = origin + place.xyz + vec3(0, lift + 0.125 * lying, 0);
    // It shrinks away in the distance, and as it flies into the eye.
    float range = length(middle);
    float size = (1.0 - smoothstep(0.85 * item_range, item_range, range)) * smoothstep(0.3, 1.0, range + 1.0 - lying);
    vec3 position = middle + (turn * (corner + shift) - vec3(0, 0.125 * lying, 0)) * size;
    gl_Position = frame.view_projection * vec4(position, 1.0);
    texel = corner_texel;

    // A flat one is lit partly as the ground is, or it would be dark for half of each turn.
    vec3 normal = normalize(normalize(turn * facing) + vec3(0, 0.8 * tint.y, 0));
    float unshaded = land_shadow(middle);
    ambient = mix(ambient_light(normal, look.xy, unshaded) + lamps_diffuse(middle, normal), vec3(ITEM_GLOW), tint.w);
    key_light = frame.key_color.rgb * max(dot(normal, frame.key_direction.xyz), 0.0) * open_to_sky(look.x) * unshaded;
    key_light *= 1.0 - tint.w;
    haze = haze_at(middle, look.x);
    opacity = vec2(tint.x, edge_opacity_at(middle));
}
