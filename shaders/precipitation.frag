#define VARYING in
#include "precipitation.glsl"

out vec4 color;

// A ring that spreads on the ground, and droplets that leap from it.
float splash(float age, float random, float roundness) {
    vec2 at = corner;
    float ring = 1.0 - smoothstep(0.0, 0.2, abs(length(at / vec2(1.0, roundness)) - 0.7 * sqrt(age)));
    float leap = 4.0 * age * (1.0 - age);
    float nearest = distance(at, vec2(-0.8 * age, leap * (0.6 + 0.5 * random)));
    nearest = min(nearest, distance(at, vec2(0.75 * age, leap * (1.1 - 0.5 * random))));
    nearest = min(nearest, distance(at, vec2((random - 0.5) * 0.6 * age, leap * 1.45)));
    return max(0.7 * ring, 1.0 - smoothstep(0.04, 0.17, nearest));
}

void main() {
    float flake = 1.0 - smoothstep(0.35, 1.0, length(corner));
    float streak = (1.0 - corner.x * corner.x) * (1.0 - corner.y * corner.y) * (0.8 - 0.3 * corner.y);
    float shape = look.x == float(FLAKE) ? flake : look.x == float(STREAK) ? streak : splash(look.y, look.z, look.w);
    // For each pixel, so that no part of a slanting streak shows under a roof or through a wall.
    color = ink * max(shape, 0.0) * step(roof_at(spot).r, spot.y);
}
