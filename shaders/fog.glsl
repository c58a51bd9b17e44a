#include "sky.glsl"

// The colour that the air lays over a point, and how much of it. sky_light keeps haze out of caves.
vec4 fog_at(vec3 position, float sky_light) {
    float range = max(length(position), 1e-4);
    // Chunks are columns, so the edge of the world is a cylinder.
    float edge = smoothstep(frame.fog.x, frame.fog.y, length(position.xz));
    if (frame.liquid.w > 0.0) {
        return vec4(frame.liquid.rgb, max(1.0 - exp(-range * frame.liquid.w), edge));
    }
    float haze = (1.0 - exp(-range * frame.fog.z)) * sky_light;
    return vec4(sky_color(position / range), mix(haze, 1.0, edge * edge));
}
