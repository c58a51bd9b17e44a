// Screen-space ambient occlusion, after McGuire and others' Alchemy estimator (2011). Drawn at half size.
#include "frame.glsl"
#include "sampling.glsl"

uniform sampler2D scene_depth;

out vec4 color;

const float RADIUS = 0.55;
const float FADES_BY = 48.0;
const int TAPS = 10;

// In the camera's own space, with z ahead.
vec3 point_at(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(frame.screen.xy) - 1);
    vec2 across = (2.0 * (vec2(pixel) + 0.5) - frame.screen.xy) / frame.screen.y * frame.screen.w;
    return vec3(across, 1.0) * view_depth(texelFetch(scene_depth, pixel, 0).r);
}

// Of the two neighbours, the one nearer in depth is more likely on the same surface.
vec3 tangent_at(ivec2 pixel, vec3 point, ivec2 way) {
    vec3 forwards = point_at(pixel + way) - point, backwards = point - point_at(pixel - way);
    bool use_forwards = all(lessThan(pixel + way, ivec2(frame.screen.xy)))
        && (abs(forwards.z) < abs(backwards.z) || any(lessThan(pixel, way)));
    return use_forwards ? forwards : backwards;
}

void main() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) * 2, ivec2(frame.screen.xy) - 1);
    vec3 point = point_at(pixel);
    color = vec4(1.0, min(point.z, 1e3), 0.0, 1.0);
    if (point.z > FADES_BY) {
        return;
    }
    vec3 normal = cross(tangent_at(pixel, point, ivec2(0, 1)), tangent_at(pixel, point, ivec2(1, 0)));
    normal /= max(length(normal), 1e-18);
    float spread = min(RADIUS / (point.z * frame.screen.w) * 0.5, 0.12) * frame.screen.y;
    // The pattern repeats every four pixels, which the blur then averages away.
    ivec2 tile = ivec2(gl_FragCoord.xy) & 3;
    float turn = float((tile.x * 4 + tile.y) * 7 & 15) / 16.0;
    vec2 radial = unit_circle(turn);
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec3 to = point_at(pixel + ivec2(round(radial * spread * (float(tap) + fract(turn * 5.0) + 0.3) / float(TAPS)))) - point;
        float squared = dot(to, to);
        float rise = (dot(to, normal) - 0.003 * point.z) * inversesqrt(squared + 1e-4);
        hidden += max(rise - 0.1, 0.0) * max(1.0 - squared / (4.0 * RADIUS * RADIUS), 0.0);
        radial = rotate_golden(radial);
    }
    // Corners that a liquid hides must not show through it.
    float shown = (1.0 - smoothstep(FADES_BY * 0.5, FADES_BY, point.z)) * exp(-point.z * frame.liquid.w);
    color.r = 1.0 - min(hidden * 1.5 / float(TAPS), 0.55) * shown;
}
