#include "sampling.glsl"
#include "sky.glsl"

// Tiling noise. r: the shapes of clouds; g: finer detail; ba: the slope of r, smoothed.
uniform sampler2D noise;

#if defined(FINE)
const int CLOUD_SLICES = 20;
#elif defined(SHADOWS)
const int CLOUD_SLICES = 3;
#else
const int CLOUD_SLICES = 1;
#endif
const float CLOUD_DEPTH = 85.0, CLOUD_REACH = 6000.0;

// Detail noise that is added to a cloud's shape, to roughen its edges.
float edge_noise_at(vec2 place, float rise, float blur) {
    float detail = textureLod(noise, place * 4.0 + rise * 0.02 + frame.eye_fraction.w * 0.0005, blur * 2.5).g;
    return (abs(detail - 0.5) - 0.12) * 0.2;
}

// Positive inside a cloud. rise runs from 0 at the layer's flat base to 1 at its top, where only the thickest reach.
float cloud_density(float shape, float rise) {
    return shape - rise * rise * 0.24 - max(0.15 - rise, 0.0) * 0.2;
}

// The cloud layer in a unit direction from a point, premultiplied. It is ray-marched in horizontal slices.
// It has faded away at the distance of reach.
vec4 cloud_layer(vec3 from, vec3 direction, int slices, float reach) {
    float range = (frame.clouds.z - from.y) / direction.y;
    if (frame.clouds.w <= 0.0 || !(range > 0.0 && range < reach)) {
        return vec4(0.0);
    }
    float blur = max(log2(range / 2000.0), 0.0);
    vec2 base = frame.clouds.xy + (from.xz + direction.xz * range) / float(WRAP);
    vec2 climb = direction.xz / (abs(direction.y) + 0.22) * sign(direction.y) * CLOUD_DEPTH / float(WRAP);
    vec4 at_base = textureLod(noise, base, blur);
    // Sides that face the light are bright, and the base under a thick cloud is dark.
    float facing = -dot(at_base.ba, frame.key_direction.xz) * 0.01;
    float edge_noise = edge_noise_at(base, 0.0, blur), clear = 1.0 - frame.clouds.w;
    vec2 total = vec2(0.0);
#ifdef FINE
    float jitter = slices > 3 ? dither(gl_FragCoord.xy) : 0.0;
#else
    float jitter = 0.0;
#endif
    for (int slice = 0; slice < slices; slice++) {
        float rise = slices == 1 ? 0.15 : (float(direction.y > 0.0 ? slice : slices - 1 - slice) + jitter) / float(slices);
        vec2 place = base + climb * rise;
        float shape = slices == 1 ? at_base.r : textureLod(noise, place, blur).r;
        float density = cloud_density(shape + (slices > 3 ? edge_noise_at(place, rise, blur) : edge_noise) - clear, rise);
        float lit = clamp(0.5 + facing * 3.5 + (slices == 1 ? 0.3 : rise * 1.1) - density * 1.9, 0.0, 1.0);
        total += vec2(lit, 1.0) * smoothstep(0.0, 0.07, density) * (slices > 3 ? 0.36 : 0.96) * (1.0 - total.y);
    }
    float lit = total.x / max(total.y, 1e-4);
    lit = direction.y < 0.0 ? 0.5 + 0.5 * lit : lit;
    vec3 color = mix(frame.cloud_shade.rgb, frame.cloud_light.rgb, lit);
    color += frame.sun_glow.rgb * pow(max(dot(direction, frame.sun.xyz), 0.0), 6.0) * lit;
    color = mix(color, sky_color(direction), 1.0 - exp(-range / (0.7 * reach)));
    return vec4(color, 1.0) * total.y * (1.0 - smoothstep(0.2 * reach, reach, range));
}

vec4 cloud_layer(vec3 from, vec3 direction, int slices) {
    return cloud_layer(from, direction, slices, CLOUD_REACH);
}
