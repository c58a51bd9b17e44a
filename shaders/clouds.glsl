#include "sky.glsl"

// Tiling noise. r: the shapes of clouds; g: finer detail; ba: the slope of ripples.
uniform sampler2D noise;

float cloud_density(vec2 place, float blur) {
    float shape = textureLod(noise, place, blur).r;
    return shape - (1.0 - frame.clouds.w);
}

// The cloud layer in a unit direction from a point, premultiplied.
vec4 cloud_layer(vec3 from, vec3 direction) {
    float range = (frame.clouds.z - from.y) / direction.y;
    if (frame.clouds.w <= 0.0 || !(range > 0.0 && range < 9000.0)) {
        return vec4(0.0);
    }
    vec2 place = frame.clouds.xy + (from.xz + direction.xz * range) / float(WRAP);
    float blur = max(log2(range / 2500.0), 0.0);
    float detail = textureLod(noise, place * 5.0 + frame.eye_fraction.w * 0.0007, blur * 2.5).g - 0.5;
    float density = cloud_density(place, blur) + detail * 0.16;
    float cover = smoothstep(0.0, 0.09, density) * (1.0 - smoothstep(900.0, 6000.0, range));

    // The side towards the light is bright and the thick middle is dark, which reads as volume.
    vec2 towards = frame.key_direction.xz * 0.009 - direction.xz * 0.005;
    float beyond = cloud_density(place + towards, blur + 0.5) + detail * 0.05;
    float lit = clamp(0.72 + (density - beyond) * 4.5 - density * 1.9, 0.0, 1.0);
    lit = direction.y < 0.0 ? 0.55 + 0.45 * lit : lit;
    float sunward = max(dot(direction, frame.sun.xyz), 0.0);
    vec3 color = mix(frame.cloud_shade.rgb, frame.cloud_light.rgb, lit);
    color += frame.sun_glow.rgb * pow(sunward, 6.0) * lit;
    return vec4(mix(color, sky_color(direction), 1.0 - exp(-range / 4200.0)), 1.0) * cover * 0.96;
}
