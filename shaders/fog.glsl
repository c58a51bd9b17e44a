#include "sky.glsl"

// How much of the liquid that the eye is in lies over what is this far away in a unit direction.
float murk(vec3 direction, float range) {
    float inside = direction.y * range > frame.liquid_top.x ? frame.liquid_top.x / direction.y : range;
    return 1.0 - exp(-inside * frame.liquid.w);
}

vec3 murk_color(vec3 direction) {
    return frame.liquid.rgb * (0.8 + 0.55 * direction.y);
}

// The colour that air or water lays over a point, and how much of it. sky_light keeps haze out of caves.
vec4 haze_at(vec3 position, float sky_light) {
    float range = max(length(position), 1e-4);
    vec3 direction = position / range;
    if (frame.liquid.w > 0.0) {
        return vec4(murk_color(direction), murk(direction, range));
    }
    return vec4(sky_color(direction), (1.0 - exp(-range * frame.fog.z)) * sky_light);
}

// 1 nearby, and 0 at the edge of the world. Surfaces write it as alpha and the sky is drawn under them,
// so they fade into exactly what is behind: sky, clouds or a skybox. Chunks are columns, so the edge is too.
float presence_at(vec3 position) {
    float gone = smoothstep(frame.fog.x, frame.fog.y, length(position.xz));
    return 1.0 - gone * gone;
}
