#include "sky.glsl"

// How much fog the liquid around the eye puts over a point at this range, in a unit direction.
float liquid_fog_amount(vec3 direction, float range) {
    float inside = direction.y * range > frame.liquid_top.x ? frame.liquid_top.x / direction.y : range;
    return 1.0 - exp(-inside * frame.liquid.w);
}

vec3 liquid_fog_color(vec3 direction) {
    return frame.liquid.rgb * (0.8 + 0.55 * direction.y);
}

// The fog of air or water over a point: its colour and its amount. sky_light keeps haze out of caves.
vec4 haze_at(vec3 position, float sky_light) {
    float range = max(length(position), 1e-4);
    vec3 direction = position / range;
    if (frame.liquid.w > 0.0) {
        return vec4(liquid_fog_color(direction), liquid_fog_amount(direction, range));
    }
    return vec4(sky_color(direction), (1.0 - exp(-range * frame.fog.z)) * sky_light);
}

// 1 nearby, and 0 at the edge of the world. Surfaces write it as alpha and the sky is drawn under them,
// so they fade into exactly what is behind: sky, clouds or a skybox. Chunks are columns, so the edge is too.
float edge_opacity_at(vec3 position) {
    float faded = smoothstep(frame.fog.x, frame.fog.y, length(position.xz));
    return 1.0 - faded * faded;
}
