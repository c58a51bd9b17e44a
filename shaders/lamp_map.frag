// Turns the depths of a lamp's casters into its map. A texel is 1 / depth, and is negative beside an outline.
uniform sampler2D source;

out float texel;

// A jump of this share of the depth, beyond what the slopes on both sides explain, is an outline.
const float JUMP = 0.02;
// What is seen through a gap two texels wide is at least this many times as far as its sides.
const float GAP = 1.25;
// More than a half float's rounding, so that a wall is never stored as further than it is.
const float ROUNDING = 1.001;

float nearness(ivec2 offset) {
    ivec2 at = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(source, 0) - 1);
    return (1.0 - texelFetch(source, at, 0).r) / CASTER_NEAR;
}

// Two texels before, and two after.
vec4 neighbours(ivec2 way) {
    return vec4(nearness(-2 * way), nearness(-way), nearness(way), nearness(2 * way));
}

// Closes the hairline gaps between the pieces of a wall.
float closed(float own, float before, float after) {
    return own < min(before, after) ? 0.5 * (before + after) : own;
}

float closed(float own, vec4 line) {
    float sides = min(max(line.x, line.y), max(line.z, line.w));
    return max(closed(own, line.y, line.z), own * GAP < sides ? sides : own);
}

bool beside_outline(float own, vec4 line) {
    vec4 slopes = vec4(line.y, own, line.zw) - vec4(line.xy, own, line.z);
    vec2 excess = abs(slopes.yz - clamp(slopes.yz, min(slopes.xy, slopes.zw), max(slopes.xy, slopes.zw)));
    return any(greaterThan(excess, JUMP * max(line.yz, own) + 0.3 * abs(slopes.yz)));
}

float gentler_slope(float own, vec4 line) {
    return min(abs(own - line.y), abs(own - line.z));
}

void main() {
    float own = nearness(ivec2(0));
    vec4 across = neighbours(ivec2(1, 0)), down = neighbours(ivec2(0, 1));
    float rising = closed(own, nearness(ivec2(-1, -1)), nearness(ivec2(1, 1)));
    float falling = closed(own, nearness(ivec2(-1, 1)), nearness(ivec2(1, -1)));
    texel = max(max(closed(own, across), closed(own, down)), min(rising, falling));
    if (beside_outline(own, across) || beside_outline(own, down)) {
        // These are tested one by one, so each holds the nearest that its surface comes within it.
        texel = -max(texel, own + 0.5 * (gentler_slope(own, across) + gentler_slope(own, down))) - 1e-4;
    }
    texel *= ROUNDING;
}
