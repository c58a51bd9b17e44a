// The light that voxels and props share. A white surface facing a light of 1 shows as 1.
#include "frame.glsl"

const vec3 BLOCK_LIGHT_COLOR = vec3(2.7, 1.3, 0.48);
#ifdef FINE
const float GLOW = 2.6;
#else
const float GLOW = 1.7;
#endif
// Enough to find the way out of a cave.
const vec3 MIN_LIGHT = vec3(0.010, 0.013, 0.024);
// What the brightness setting adds in the dark, at most, and the daylight by which that has faded to nothing.
const vec3 ADDED_LIGHT = vec3(0.24, 0.255, 0.31);
const float FULL_DAYLIGHT = 0.75;

// From a flood-filled level in 0..1 to brightness: steep near the source, with a long tail.
float brightness(float level) {
    return level * level * (0.25 + 0.75 * level);
}

// The light of glowing blocks, which adds little in daylight. levels is sky and block light.
vec3 block_light(vec2 levels) {
    float daylight = min(brightness(levels.x) * frame.sky_ambient.g * 2.0, 0.88);
    vec3 light = BLOCK_LIGHT_COLOR * levels.y * (0.07 + 0.93 * levels.y * levels.y) * mix(levels.y, 1.0, 0.55);
    float added = frame.cave.z * max(1.0 - daylight / FULL_DAYLIGHT, 0.0);
    return light * (1.0 - daylight) + MIN_LIGHT + ADDED_LIGHT * added;
}

// From the sky, the ground and glowing blocks. unshaded is from land_shadow: a hill that hides the sun also hides the
// brightest of the sky.
vec3 ambient_light(vec3 normal, vec2 levels, float unshaded) {
    vec3 outdoors = mix(frame.ground_ambient.rgb, frame.sky_ambient.rgb, normal.y * 0.5 + 0.5);
#ifdef LAND_SHADOWS
    outdoors *= 1.0 - frame.land_shade.rgb * (1.0 - unshaded);
#endif
    // Walls that face different ways differ a little, or a room would have no corners.
    float facing = 0.96 + 0.04 * normal.y - 0.1 * abs(normal.x);
    return (outdoors * brightness(levels.x) + block_light(levels)) * facing;
}

vec3 ambient_light(vec3 normal, vec2 levels) {
    return ambient_light(normal, levels, 1.0);
}

// Sky light falls with depth, and so does the sun, which still gives a deep seabed its relief.
float sun_through_water(float sky_level) {
    return smoothstep(0.1, 0.9, sky_level);
}

// How much of the sun or moon can get to a place, judged from its sky light. With shadow maps this only
// keeps light out of caves, whose roofs may lie beyond the maps, and dims it under water.
float open_to_sky(float sky_level) {
#ifdef SHADOWS
    return sun_through_water(sky_level);
#else
    return smoothstep(0.7, 1.0, sky_level);
#endif
}

// Sky light falls by a level a block near the top, so it tells the depth.
float depth_of_water(float sky_level) {
    return min((1.0 - sky_level) * float(MAX_LIGHT), 9.0) + 1.0;
}

// What is left of each colour under water.
vec3 water_tint(float sky_level) {
    return exp(-depth_of_water(sky_level) * vec3(0.42, 0.07, 0.0)) * vec3(0.85, 1.0, 1.15);
}

// The alpha that a surface writes. Seen from a cave, an unlit one fades to black and not into the sky.
float alpha_in_cave(float edge_opacity, float sky_level) {
    return mix(edge_opacity, 1.0, frame.cave.x * max(1.0 - sky_level / frame.cave.y, 0.0));
}
