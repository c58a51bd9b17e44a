const float TAU = 6.2831853;

// Interleaved gradient noise (Jimenez, 2014), in 0..1.
float dither(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// Turns a unit vector by the golden angle. Stepping it gives a Vogel spiral, which fills a disc evenly.
vec2 rotate_golden(vec2 radial) {
    const vec2 TURN = vec2(-0.7373689, 0.6754903);
    return vec2(radial.x * TURN.x - radial.y * TURN.y, radial.x * TURN.y + radial.y * TURN.x);
}

vec2 unit_circle(float turns) {
    return vec2(cos(turns * TAU), sin(turns * TAU));
}
