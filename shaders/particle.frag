#include "frame.glsl"
#include "tone.glsl"
#define VARYING in
#include "particle_varyings.glsl"

out vec4 color;

#ifdef SOFT
uniform sampler2D noise;

float noise_at(vec2 spot) {
    return texture(noise, spot).g + 0.38 * texture(noise, spot * 3.3).g - 0.69;
}

// A ball of vapour, which noise makes lumpy and eats away as it ages.
void main() {
    float progress = texel.z, rim = dot(texel.xy, texel.xy);
    vec2 spot = texel.xy * 0.055 + emission.w * vec2(13.7, 29.3);
    float lumps = noise_at(spot);
    float depth = (1.0 - rim) * (1.0 + 2.0 * lumps) + lumps * 0.9 * min(4.0 - 4.0 * rim, 1.0) - 0.2 - 0.35 * progress;
    float alpha = smoothstep(0.0, 0.15 + 0.6 * progress, depth) * (1.0 - smoothstep(0.35, 1.0, progress)) * ambient.w;
    // Sampling takes derivatives, so it comes before the discard.
    float relief = lumps - noise_at(spot + to_key_light.xy * 0.005);
    if (alpha < 0.004 || rim > 1.0) {
        discard;
    }
    float facing = dot(vec3(texel.xy, sqrt(1.0 - rim)), to_key_light) * 0.6 + 0.4 + relief * 2.2;
    vec3 light = ambient.rgb * (0.85 + 0.7 * lumps) + key_light * clamp(facing, 0.0, 1.2);
    // The core stays hot longest. As it cools its weaker channels go first: white, then its colour, then embers.
    float heat = clamp(1.0 - 1.35 * progress + (depth - 0.5) * 0.75, 0.0, 1.3);
    float peak = max(max(emission.r, emission.g), max(emission.b, 1e-5));
    light += pow(emission.rgb / peak + 0.001, vec3(3.6 * exp(-1.85 * heat))) * peak * heat * heat * 0.6;
    color = vec4(finish(mix(light, haze.rgb, haze.a)), 1.0) * alpha;
}
#else
#include "block_textures.glsl"
#include "shadow.glsl"

void main() {
    vec4 surface = vec4(1.0);
    if (texel.z >= 0.0) {
        ivec2 size = textureSize(block_textures, 0).xy;
        ivec2 at = clamp(ivec2(texel.xy * vec2(size)), ivec2(0), size - 1);
        surface = block_color(texelFetch(block_textures, ivec3(at, texel.z + 0.5), 0));
    }
    if (surface.a < 0.2) {
        discard;
    }
    vec3 light = ambient.rgb + emission.rgb + key_light * key_shadow(spot, frame.key_direction.xyz, frame.key_direction.xyz);
    color = vec4(finish(mix(surface.rgb * light, haze.rgb, haze.a)), 1.0) * ambient.w;
}
#endif
