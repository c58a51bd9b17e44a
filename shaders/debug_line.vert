// Widens a segment to a quad on the screen, since a core context has no wide lines.
#include "frame.glsl"

// Half the width in pixels; the distance by which it has faded out, or 0; 1 if it is dashed; half the border.
uniform vec4 style;

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;

// The quad's w is 1, so these are interpolated on the screen.
out vec2 pixel;     // along the segment from its start, and across it
out vec4 position;  // relative to the eye, and 1; both over the view depth
flat out float pixel_length;

// A line is drawn nearer by the size of this many pixels, so that the surface that it lies on does not hide it.
const float PULL = 5.0;

// Narrows a span of the segment to where a plane's distance, given at both ends, is positive.
vec2 clipped(vec2 span, float at_start, float at_end) {
    if (at_start >= 0.0 && at_end >= 0.0) return span;
    if (at_start < 0.0 && at_end < 0.0) return vec2(1.0, 0.0);
    float crossing = at_start / (at_start - at_end);
    return at_start < 0.0 ? vec2(max(span.x, crossing), span.y) : vec2(span.x, min(span.y, crossing));
}

void main() {
    vec4 a = frame.view_projection * vec4(start, 1.0), b = frame.view_projection * vec4(end, 1.0);
    float near = frame.screen.z;
    vec2 span = clipped(vec2(0.0, 1.0), a.w - near, b.w - near);
    // Cut a little outside the screen, so that pixel coordinates stay small enough to be exact.
    vec4 sides_a = 1.1 * a.w + vec4(a.xy, -a.xy), sides_b = 1.1 * b.w + vec4(b.xy, -b.xy);
    span = clipped(clipped(span, sides_a.x, sides_b.x), sides_a.y, sides_b.y);
    span = clipped(clipped(span, sides_a.z, sides_b.z), sides_a.w, sides_b.w);

    vec4 first = mix(a, b, span.x), last = mix(a, b, span.y);
    vec2 depths = max(vec2(first.w, last.w), near), half_screen = frame.screen.xy / 2.0;
    vec2 from = first.xy / depths.x * half_screen, to = last.xy / depths.y * half_screen;
    pixel_length = distance(from, to);
    vec2 along = pixel_length > 1e-4 ? (to - from) / pixel_length : vec2(1.0, 0.0);

    bool is_end = gl_VertexID >= 2;
    float margin = style.x + style.w + 1.0, depth = is_end ? depths.y : depths.x;
    pixel = vec2(is_end ? pixel_length + margin : -margin, (gl_VertexID & 1) == 1 ? margin : -margin);
    position = vec4(mix(start, end, is_end ? span.y : span.x), 1.0) / depth;
    vec2 corner = from + along * pixel.x + vec2(-along.y, along.x) * pixel.y;
    float pulled = depth * (1.0 - min(PULL * style.x * frame.screen.w / half_screen.y, 0.05));
    gl_Position = vec4(corner / half_screen, max(1.0 - 2.0 * near / pulled, -1.0), 1.0);
    if (span.x >= span.y) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
