#include "tone.glsl"
#include "shadow.glsl"
#ifdef SHADOWS
#include "lamps.glsl"
#endif
#include "water.glsl"
#define VARYING in
#include "voxel_varyings.glsl"

uniform sampler2DArray block_textures;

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

void main() {
    vec4 surface = block_texel();
#ifdef MASKED
    if (surface.a < 0.5) {
        discard;
    }
#endif
    vec3 total = light.rgb;
    float shadow = 1.0;
#ifdef SHADOWS
    if (direct.x > 0.0) {
        shadow = key_shadow(position + frame.key_direction.xyz * lift, normal, normal);
    }
#if defined(FINE) && !defined(BLENDED)
    if (submerged.w > 0.5) {
        shadow *= caustics(position);
    }
#endif
    total += frame.key_color.rgb * direct.x * shadow + lamps_on_matt(position, normal) * direct.y;
#ifndef BLENDED
    total *= submerged.rgb;
#endif
#endif
    surface.rgb *= total;
#ifdef BLENDED
    if (water.x > 0.5) {
        surface = water_surface(surface, position, normal, water.y, water.z * shadow);
        if (flow != vec3(0.0)) {
            surface = mix(surface, vec4(total * FALL_COLOR, 0.85), 0.55 * min(3.5 * length(flow), 1.0));
            float froth = foam(position, normal, flow);
            surface = vec4(mix(surface.rgb, total * FOAM_COLOR, froth), mix(surface.a, 1.0, froth));
        }
    }
#else
    surface.a = 1.0;
#endif
    color = vec4(finish(mix(surface.rgb, haze.rgb, haze.a)), 1.0) * surface.a * clamp(presence, 0.0, 1.0);
}
