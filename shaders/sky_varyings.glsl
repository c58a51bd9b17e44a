#include "frame.glsl"

VARYING vec3 ray;
VARYING vec3 rotated_ray;  // in the space of the rotating sky

// A copy of the part of Frame that the sky reads. A software renderer fetches a uniform afresh for every pixel.
VARYING SkyFrame {
    flat vec4 eye_fraction, screen, sun, key_direction, zenith, horizon, sun_glow;
    flat vec4 cloud_light, cloud_shade, clouds, fog, liquid, liquid_top;
} copy;
