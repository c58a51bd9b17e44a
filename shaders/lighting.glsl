#include "frame.glsl"

const vec3 FLAME = vec3(1.75, 1.08, 0.52);
// Enough to find the way out of a cave.
const vec3 LEAST_LIGHT = vec3(0.010, 0.011, 0.015);

// From a flood-filled level in 0..1 to brightness: steep near the source, with a long tail.
float brightness(float level) {
    return level * level * (0.25 + 0.75 * level);
}

// Light from the sky, the ground and glowing blocks. levels is sky and block light.
vec3 ambient_light(vec3 normal, vec2 levels) {
    vec3 outdoors = mix(frame.ground_ambient.rgb, frame.sky_ambient.rgb, normal.y * 0.5 + 0.5);
    float sky = brightness(levels.x);
    // A flame adds little in daylight.
    float flame = brightness(levels.y) * (1.0 - min(sky * frame.sky_ambient.g * 1.7, 0.85));
    // Walls that face different ways differ a little, or a room would have no corners.
    float facing = 0.93 + 0.07 * normal.y - 0.1 * abs(normal.x);
    return (outdoors * sky + FLAME * flame + LEAST_LIGHT) * facing;
}

// How much of the sun or moon gets to a place, judged from its sky light.
float open_to_sky(float sky_level) {
    return smoothstep(0.7, 1.0, sky_level);
}
