#include "block_textures.glsl"
#include "cutout.glsl"
#include "tone.glsl"
#include "shadow.glsl"
#include "lamps.glsl"
#include "lighting.glsl"
#include "water.glsl"
#ifdef CROSSED
#include "voxel_light.glsl"
#endif
#define VARYING in
#include "voxel_varyings.glsl"

out vec4 color;

vec4 block_texel() {
#ifdef FINE
    // The filter is linear here. Squeezing each blend into one pixel keeps texels crisp, with smooth edges.
    vec2 size = vec2(textureSize(block_textures, 0).xy);
    vec2 place = texel.xy * size, seam = floor(place + 0.5);
    place = seam + clamp((place - seam) / clamp(fwidth(place), 1e-4, 1.0), -0.5, 0.5);
    return textureGrad(block_textures, vec3(place / size, texel.z), dFdx(texel.xy) * 0.7, dFdy(texel.xy) * 0.7);
#else
    return texture(block_textures, texel);
#endif
}

#ifdef SHADOWS
// The same as key_shadow, from the values that the vertex shader has computed.
float voxel_shadow(bool unlit) {
    float blend = clamp(own_point.w, 0.0, 1.0), after = cascade.y;
    Receiver at = Receiver(own_point.xyz, slopes.xy, cascade.x, cascade.z);
    float lit = after == 0.0 ? blend : 0.0, share = 1.0 - blend;
    for (int left = unlit ? 0 : blend > 0.0 && after > 0.0 ? 2 : 1; left > 0; left--) {
        lit += filtered_shadow(at, after == 0.0) * share;
        at = Receiver(next_point, slopes.zw, cascade.x + 1.0, cascade.w);
        share = blend;
        after -= 1.0;
    }
    return lit;
}
#endif

void main() {
    vec4 surface = block_color(block_texel());
#ifdef MASKED
    if (surface.a < block_alpha_threshold(block_textures, texel)) {
        discard;
    }
#endif
#ifdef CROSSED
    vec2 levels = voxel_light(position, normal, normal, corner_levels.xy);
    vec3 total = light * ambient_light(normal, levels, corner_levels.z);
    vec3 key = open_key_light * (submerged > 0.0 ? sun_through_water(levels.x) : open_to_sky(levels.x));
#ifndef SHADOWS
    total += key;
#endif
#else
    vec3 total = light;
#ifdef SHADOWS
    vec3 key = key_light;
#endif
#endif
    float shadow = 1.0;
#ifdef SHADOWS
    shadow = voxel_shadow(key == vec3(0.0));
#if defined(FINE) && !defined(BLENDED)
    if (submerged > 0.0) {
        shadow *= caustics(position);
    }
#endif
    total += key * shadow;
#endif
#ifdef LAMPS
    total += lamps_diffuse(position, normal) * lamp_share;
#endif
    surface.rgb *= total;
#ifdef BLENDED
    if (water.x > 0.5) {
        surface = water_surface(surface, position, normal, water_thickness(position), water.y, water.z * shadow);
        if (flow != vec3(0.0)) {
            surface = mix(surface, vec4(total * FALL_COLOR, 0.85), 0.55 * min(3.5 * length(flow), 1.0));
            float froth = foam(position, normal, flow);
            surface = vec4(mix(surface.rgb, total * FOAM_COLOR, froth), mix(surface.a, 1.0, froth));
        }
    }
#else
    surface.a = 1.0;
#endif
    color = vec4(finish(mix(surface.rgb, haze.rgb, haze.a)), 1.0) * (surface.a * clamp(edge_opacity, 0.0, 1.0)).xxxy;
#if !defined(BLENDED) && !defined(FINE)
    color.rgb = to_srgb(color.rgb);
#endif
}
