// A tumbling cube, or with SOFT a square that faces the eye.
#include "block_textures.glsl"
#include "lighting.glsl"
#include "land_shadow.glsl"
#include "fog.glsl"
#include "lamps.glsl"
#include "sampling.glsl"
#define VARYING out
#include "particle_varyings.glsl"

layout(location = 0) in vec4 place;  // w: size
layout(location = 1) in vec4 tint;   // w: glow
layout(location = 2) in vec4 state;  // progress through life, random seed, spin, whether it is in a liquid
layout(location = 3) in vec4 look;   // sky and block light, texture layer or -1, rectangle as a quad has it

// Three random numbers in 0..1, from the particle's seed.
vec3 randoms(float salt) {
    return fract((state.y + salt) * vec3(97.31, 211.73, 431.17));
}

// A chip shows three sixteenths of its texture. It tries a few places, to avoid the holes in glass or a flower.
vec2 find_patch() {
    ivec4 edges = ivec4(int(look.w)) >> ivec4(U0_SHIFT, V0_SHIFT, U1_SHIFT, V1_SHIFT) & 15;
    vec2 found = vec2(0.0), choices = vec2(edges.zw - edges.xy + 1);
    float most = -1.0;
    for (int attempt = 0; attempt < 12 && most < 0.5; attempt++) {
        vec2 uv = (vec2(edges.xy) + floor(randoms(float(attempt) * 0.137).xy * choices) + 0.5) / 16.0;
        uv.y = 1.0 - uv.y;
        float alpha = textureLod(block_textures, vec3(uv, look.z), 0.0).a;
        found = alpha > most ? uv : found;
        most = max(most, alpha);
    }
    return found;
}

vec3 rotated(vec3 point, vec3 axis, float angle) {
    return mix(axis * dot(axis, point), point, cos(angle)) + cross(axis, point) * sin(angle);
}

void main() {
    int number = gl_VertexID % 6;
    vec2 corner = vec2(number == 1 || number == 2 || number == 4, number == 2 || number >= 4) * 2.0 - 1.0;
    float progress = state.x, unshaded = land_shadow(place.xyz), key = open_to_sky(look.x) * unshaded;
    vec3 random = randoms(0.5), middle = place.xyz, albedo = tint.rgb;
    float heat = tint.w > 0.0 ? 1.0 - progress : 0.0;
    if (state.w > 0.5) {
        albedo *= water_tint(look.x);
    }
    ambient.w = edge_opacity_at(middle);
#ifdef SOFT
    float radius = place.w * 0.5 * (0.45 + 0.85 * sqrt(progress));
    float range = max(length(middle), 1e-4);
    vec3 normal = -middle / range;
    vec3 right = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    right = rotated(right, normal, random.x * TAU + (random.y - 0.5) * state.z);
    vec3 up = cross(normal, right);
    // Drawn at its near side, at the same size on screen, so that the ground cuts less of it.
    vec3 position = (middle + (right * corner.x + up * corner.y) * radius) * max(1.0 - radius / range, 0.3);
    ambient.w *= smoothstep(0.3 * radius, 1.5 * radius, range);
    if (look.z >= 0.0) {
        albedo *= block_color(textureLod(block_textures, vec3(0.5, 0.5, look.z), 16.0)).rgb;
    }
    albedo *= 0.72 + 0.28 * random.z;
    emission = vec4(albedo * tint.w, state.y);
    // A glowing puff's own surface is as dark as soot.
    albedo = tint.w > 0.0 ? albedo * 0.03 + 0.03 : albedo;
    ambient.rgb = albedo * (ambient_light(vec3(0, 0.4, 0), look.xy, unshaded) + lamps_diffuse(middle, normal));
    key_light = albedo * frame.key_color.rgb * key;
    to_key_light = frame.key_direction.xyz * mat3(right, up, normal);
    texel = vec3(corner, progress);
#else
    float radius = place.w * 0.5 * (1.0 - smoothstep(0.75, 1.0, progress));
    // A small chip shrinks as it nears the eye, or digging would fill the view.
    radius *= min(length(middle) / min(place.w * 11.0 + 1e-4, 2.0), 1.0);
    vec3 axis = normalize(random - 0.5 + 1e-4), side = vec3(equal(ivec3(gl_VertexID / 6), ivec3(0, 1, 2)));
    float angle = state.z * 2.5 + random.x * TAU;
    middle.y += radius;
    vec3 normal = rotated(side, axis, angle);
    normal = dot(normal, middle) > 0.0 ? -normal : normal;
    vec3 position = middle + (normal + rotated(side.zxy * corner.x + side.yzx * corner.y, axis, angle)) * radius;
    texel = vec3(0.0, 0.0, -1.0);
    if (look.z >= 0.0) {
        texel = vec3(find_patch() + corner * 1.45 / 16.0, look.z);
    }
    vec3 reflects = albedo / (1.0 + tint.w * heat);
    ambient.rgb = reflects * (ambient_light(normal, look.xy, unshaded) + lamps_diffuse(middle, normal));
    key_light = reflects * frame.key_color.rgb * key * max(dot(normal, frame.key_direction.xyz), 0.0);
    spot = middle;
    emission = vec4(albedo * tint.w * heat, state.y);
#endif
    haze = haze_at(middle, look.x);
    gl_Position = frame.view_projection * vec4(position, 1.0);
}
