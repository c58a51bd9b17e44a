#define VARYING in
#include "sky_varyings.glsl"
#define frame copy
#include "clouds.glsl"
#include "fog.glsl"
#include "tone.glsl"

out vec4 color;

// With no ground to hide it, the air turns blue again below the horizon.
vec3 open_air(vec3 direction) {
    float depth = max(-direction.y, 0.0);
    return mix(sky_color(direction), frame.zenith.rgb, frame.fog.w * depth / (depth + 0.16));
}

#ifdef OVERCAST
uniform float gloom;

// The underside of a closed layer of cloud, which sinks into the haze towards the horizon.
vec3 cloud_deck(vec3 direction) {
    float up = max(direction.y, 0.0);
    vec2 place = frame.clouds.xy + direction.xz * frame.clouds.z / ((up + 0.12) * float(WRAP));
    float detail = textureLod(noise, place * 3.0 + frame.eye_fraction.w * 0.001, 0.0).g;
    float thickness = textureLod(noise, place, 0.0).r + 0.3 * (detail - 0.5);
    vec3 cloud = mix(frame.cloud_light.rgb, frame.cloud_shade.rgb, smoothstep(0.15, 0.8, thickness));
    return mix(open_air(direction), cloud, 0.9 * smoothstep(0.03, 0.45, up));
}
#endif

#ifdef SKYBOX
uniform samplerCube skybox;
uniform float skybox_brightness;

vec3 background(vec3 direction) {
    // A cube map is laid out as seen from outside, so one axis is mirrored to see it from within.
    return texture(skybox, direction * vec3(1, 1, -1)).rgb * skybox_brightness;
}
#elif defined(BELOW)
vec3 background(vec3 direction) {
    return open_air(direction);
}
#else
const float SUN_RADIUS = 0.034;
const float MOON_RADIUS = 0.04;

vec3 stars(vec3 direction) {
    const float CELLS = 70.0;
    vec3 size = abs(direction);
    vec3 cell = floor(direction / max(max(size.x, size.y), size.z) * (CELLS + 0.5));
    uvec3 bits = uvec3(ivec3(cell) + 512) * uvec3(1597334673u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ bits.z) * uvec3(1597334673u, 3812015801u, 2798796415u);
    vec3 roll = vec3((bits ^ bits >> 15) * 2246822519u >> 8) / 16777216.0;
    float radius = max(0.0011, 1.9 * frame.screen.w / frame.screen.y);
    float glint = 1.0 - smoothstep(0.0, radius, distance(direction, normalize(cell + 0.3 + 0.4 * roll.yzy)));
    float magnitude = max(roll.x - 0.94, 0.0) / 0.06;
    vec3 tint = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.86, 0.7), roll.z * roll.z);
    return tint * glint * (0.07 * sign(magnitude) + 1.2 * pow(magnitude, 9.0));
}

vec3 background(vec3 direction) {
    vec3 sky = open_air(direction);
    vec3 rotated = normalize(rotated_ray);
    float above = smoothstep(-0.012, 0.02, direction.y) * sign(frame.clouds.w);
    float off_axis = length(rotated.yz);
    if (rotated.x > 0.0) {
        float disc = 1.0 - smoothstep(SUN_RADIUS * 0.85, SUN_RADIUS, off_axis);
        vec3 tint = mix(vec3(1.0, 0.55, 0.16), vec3(1.0, 0.88, 0.66), smoothstep(0.0, 0.35, frame.sun.y));
        sky += tint * (disc * 30.0 + 1.1 * exp(-off_axis * 13.0)) * above;
    }
    // A variant, not a branch: a software renderer would run that for every pixel all day.
#ifdef NIGHT
    vec3 night = stars(rotated) * frame.sun.w * smoothstep(0.0, 0.25, direction.y);
    if (rotated.x < 0.0) {
        float disc = 1.0 - smoothstep(MOON_RADIUS * 0.93, MOON_RADIUS, off_axis);
        float seas = smoothstep(0.35, 0.6, textureLod(noise, rotated.yz * 2.2 + 0.3, 0.0).r);
        night = mix(night + vec3(0.04, 0.06, 0.11) * exp(-off_axis * 9.0), vec3(1.15, 1.2, 1.3) * mix(0.55, 1.0, seas), disc);
    }
    sky += night * above * frame.sun.w;
#endif
#ifdef OVERCAST
    // The sun is so bright that it has to go well before the rest.
    sky = mix(sky, open_air(direction), smoothstep(0.0, 0.6, gloom));
#endif
    vec4 cloud = direction.y > 0.0 ? cloud_layer(vec3(0.0), direction, CLOUD_SLICES) : vec4(0.0);
    return sky * (1.0 - cloud.a) + cloud.rgb;
}
#endif

void main() {
    vec3 direction = normalize(ray);
    vec3 sky = background(direction);
#ifdef OVERCAST
    sky = mix(sky, cloud_deck(direction), gloom * gloom);
#endif
    if (frame.liquid.w > 0.0) {
        sky = mix(sky, liquid_fog_color(direction), liquid_fog_amount(direction, 1e4));
    }
    color = vec4(finish(sky), 1.0);
}
