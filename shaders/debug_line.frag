// A line with round ends, anti-aliased by how much of each pixel it covers.
uniform vec4 style;  // as in debug_line.vert
uniform vec4 tint;

in vec2 pixel;
in vec4 position;
flat in float pixel_length;
out vec4 color;

// In half widths.
const float DASH_PERIOD = 12.0;

void main() {
    float beyond = max(max(-pixel.x, pixel.x - pixel_length), 0.0);
    float coverage = clamp(style.x + style.w + 0.5 - length(vec2(beyond, pixel.y)), 0.0, 1.0);
    float period = DASH_PERIOD * style.x;
    float dash = clamp(abs(mod(pixel.x, period) - period / 2.0) - period / 4.0 + 0.5, 0.0, 1.0);
    float far = style.y > 0.0 ? length(position.xyz) / (position.w * style.y) : 0.0;
    color = tint * coverage * mix(1.0, dash, style.z) * (1.0 - smoothstep(0.6, 1.0, far));
}
