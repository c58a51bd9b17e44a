#include "clouds.glsl"

// Tiling slopes.
uniform sampler2D ripples;

const float WATER_REFLECTANCE = 0.03;

vec3 rippled(vec3 position, vec3 normal) {
    // Both scales tile within WRAP, so the pattern does not jump where the eye's coordinates wrap.
    vec2 place = in_world(position).xz;
    float time = frame.eye_fraction.w, range = length(position);
    float blur = max(log2(range / 14.0), 0.0);
    vec2 slope = textureLod(ripples, place / 64.0 + time * vec2(0.006, 0.004), max(blur - 1.0, 0.0)).rg;
    slope += 0.7 * textureLod(ripples, place.yx / 32.0 - time * vec2(0.013, 0.007), blur).gr;
    return normalize(normal + vec3(slope.x, 0.0, slope.y) * 0.05 * abs(normal.y));
}

const vec3 FOAM_COLOR = vec3(0.72, 0.88, 0.96);
// Rushing water is full of air, which scatters light. Without this a fall would be a grey pillar against the sky.
const vec3 FALL_COLOR = vec3(0.08, 0.6, 1.25);

// Streaks that run with moving water, on the textures' own grid. Returns how much of the surface they cover.
float foam(vec3 position, vec3 normal, vec3 flow) {
    bool falls = flow.y < 0.0;
    vec3 at = floor(in_world(position) * 16.0 + 0.01 - normal * 0.02) / 16.0;
    // One of eight ways, so that neighbours mostly agree and the pattern runs on across them.
    vec3 way = normalize(round(normalize(flow) * 1.3));
    vec2 place = falls ? vec2(at.x + at.z, -at.y) : vec2(dot(at.xz, vec2(way.z, -way.x)), dot(at.xz, way.xz));
    place.y -= frame.eye_fraction.w * (falls ? 5.0 : 1.5);
    float streak = textureLod(noise, place * (falls ? vec2(1.0 / 4.0, 1.0 / 64.0) : vec2(1.0 / 8.0, 1.0 / 32.0)), 0.0).g;
    float sharp = mix(smoothstep(0.52, 0.66, streak), 0.25, smoothstep(20.0, 60.0, length(position)));
    return falls ? (0.08 + 0.55 * sharp) * -flow.y : 0.2 * sharp;
}

#if defined(FINE) && !defined(FAR)
// The light that ripples focus on the bed, as a factor on the sun. It is snapped to the textures' texel grid.
float caustics(vec3 position) {
    vec3 at = floor(in_world(position) * 16.0 + 0.01) / 16.0;
    vec2 place = at.xz + at.y * 0.5;
    float time = frame.eye_fraction.w;
    float wave = textureLod(noise, place / 32.0 + time * vec2(0.011, 0.006), 0.0).g;
    wave -= textureLod(noise, place.yx / 32.0 - time * vec2(0.008, 0.012), 0.0).g;
    float net = 0.72 + 1.5 * (1.0 - smoothstep(0.0, 0.085, abs(wave)));
    return mix(net, 1.0, smoothstep(12.0, 48.0, length(position)));
}

// The opaque world, as drawn before any blended surface.
uniform sampler2D scene_color;
uniform sampler2D scene_depth;

// Screen-space reflection. Returns the colour that the ray hits, and a confidence from 0 to 1.
vec4 reflected_scene(vec3 position, vec3 direction) {
    const int STEPS = 22;
    vec4 start = frame.view_projection * vec4(position, 1.0), way = frame.view_projection * vec4(direction, 0.0);
    float before = 0.0, range = 0.25 + start.w * 0.012;
    for (int i = 0; i < STEPS || range < frame.far_land.x; i++) {
        vec4 clip = start + way * range;
        vec2 uv = clip.xy / clip.w * 0.5 + 0.5;
        if (clip.w < frame.screen.z || any(notEqual(uv, clamp(uv, 0.0, 1.0)))) {
            break;
        }
        if (clip.w > view_depth(textureLod(scene_depth, uv, 0.0).r)) {
            float behind = 0.0;
            for (int halving = 0; halving < 5; halving++) {
                float middle = (before + range) * 0.5;
                clip = start + way * middle;
                vec2 at = clip.xy / clip.w * 0.5 + 0.5;
                float gap = clip.w - view_depth(textureLod(scene_depth, at, 0.0).r);
                if (gap > 0.0) {
                    range = middle;
                    uv = at;
                    behind = gap;
                } else {
                    before = middle;
                }
            }
            vec2 inside = smoothstep(0.0, 0.05, min(uv, 1.0 - uv));
            // A ray that passed far behind something close to the eye has not hit it.
            float solid = 1.0 - smoothstep(1.0, 2.0, behind / (1.0 + range * 0.2));
            float in_front = step(start.w, view_depth(textureLod(scene_depth, uv, 0.0).r) + 1.0);
            return vec4(textureLod(scene_color, uv, 0.0).rgb, inside.y * mix(inside.x, 1.0, 0.6) * solid * in_front);
        }
        before = range;
        range *= 1.36;
    }
    return vec4(0.0);
}

vec4 mirrored_scenery(vec3 position, vec3 view, vec3 bounce, vec3 flat_normal) {
    return reflected_scene(position, normalize(mix(reflect(view, flat_normal), bounce, 0.35)));
}

// Blocks along the ray from this pixel's water to what lies behind it.
float water_thickness(vec3 position) {
    float behind = view_depth(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    return max(behind * gl_FragCoord.w - 1.0, 0.0) * length(position);
}
#else
float water_thickness(vec3 position) {
    return 0.0;
}
#endif

vec3 bounced(vec3 view, vec3 normal, vec3 flat_normal) {
    vec3 bounce = reflect(view, normal);
    return vec3(bounce.x, flat_normal.y > 0.0 ? abs(bounce.y) : bounce.y, bounce.z);
}

vec3 mirrored_sky(vec3 position, vec3 bounce) {
#ifdef SHADOWS
    vec4 cloud = cloud_layer(position, bounce, 1);
    return sky_color(bounce) * (1.0 - cloud.a) + cloud.rgb;
#else
    return sky_color(bounce);
#endif
}

// Schlick's approximation, a little stronger than life so that reflections show from a standing height.
float water_fresnel(float facing) {
    return mix(WATER_REFLECTANCE, 0.9, pow(1.0 - facing, 4.0));
}

// The share of far water's reflection that is left to far_backdrop.frag. It is 0 from where the land begins to fade.
float deferred_mirror(vec3 position) {
    return 1.0 - smoothstep(0.7, 1.0, length(position.xz) / frame.far_land.z);
}

// body is the lit colour and opacity of the water itself. Returns the same with reflections and depth.
vec4 water_surface(vec4 body, vec3 position, vec3 flat_normal, float thickness, float sky, float sun) {
#if defined(FAR) && !defined(SHADOWS)
    vec3 view = normalize(position), normal = flat_normal;
#else
    vec3 view = normalize(position), normal = rippled(position, flat_normal);
#endif
    float facing = clamp(-dot(view, normal), 0.0, 1.0);
#ifndef FAR
    if (frame.liquid.w > 0.0) {
        // From below, the sky shows only through a window overhead; beyond it the surface is a mirror.
        float mirror = 1.0 - smoothstep(0.3, 0.62, facing + (normal.x + normal.z) * 1.2);
        float crest = smoothstep(0.0, 0.14, normal.x + normal.z);
        vec3 underside = frame.liquid.rgb * (1.5 + 1.5 * crest) + frame.key_color.rgb * sun * crest * vec3(0.1, 0.3, 0.3);
        return vec4(mix(body.rgb, underside, max(mirror, crest * 0.6)), mix(0.3 + 0.3 * crest, 0.97, mirror));
    }
#endif
#ifdef FINE
    body.rgb *= mix(vec3(0.5, 1.15, 0.8), vec3(0.22, 0.5, 0.55), 1.0 - exp(-thickness * 0.16));
    body.a = 1.0 - 0.8 * exp(-thickness * 0.15);
#else
    body.rgb *= vec3(0.4, 0.78, 0.72);
    body.a = mix(0.9, body.a * 0.68, sqrt(facing));
#endif
    vec3 bounce = bounced(view, normal, flat_normal), mirrored = mirrored_sky(position, bounce) * sky;
#if defined(FINE) && !defined(FAR)
    vec4 scenery = mirrored_scenery(position, view, bounce, flat_normal);
    mirrored = mix(mirrored, scenery.rgb, scenery.a);
#endif
    float fresnel = water_fresnel(facing);
    float aligned = max(dot(bounce, frame.key_direction.xyz), 0.0);
    vec3 glint = frame.key_color.rgb * sun * (pow(aligned, 900.0) * 9.0 + pow(aligned, 70.0) * 0.3);
    glint *= 1.0 - frame.key_color.w;
    float opacity = mix(body.a, 1.0, fresnel);
    return vec4((body.rgb * body.a * (1.0 - fresnel) + mirrored * fresnel + glint) / opacity, opacity);
}
