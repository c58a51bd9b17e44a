// What the two shaders of rain and snow share.
#include "frame.glsl"

// precipitation/roof_map.py has its channels.
uniform sampler2D roof_map;

const float ROOF_TEXELS = 4.0;
const int FLAKE = 0, STREAK = 1, SPLASH = 2;

VARYING vec3 spot;    // x and z in the roof map's texels, and the height in the world
VARYING vec2 corner;  // -1..1 across the quad
flat VARYING vec4 ink;
flat VARYING vec4 look;  // FLAKE, STREAK or SPLASH. For a splash: its age from 0 to 1, a random number, how round it looks

vec4 roof_at(vec3 place) {
    return texelFetch(roof_map, ivec2(floor(place.xz)) & textureSize(roof_map, 0) - 1, 0);
}
