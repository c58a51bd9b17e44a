#include "frame.glsl"

uniform vec3 low;
uniform vec3 high;

// Twelve edges of two triangles each. A core context has no wide lines, so they are widened here.
void main() {
    int edge = gl_VertexID / 6, number = gl_VertexID % 6;
    vec3 along = vec3(equal(ivec3(edge / 4), ivec3(0, 1, 2)));
    vec3 start = along.zxy * float(edge & 1) + along.yzx * float(edge >> 1 & 1);
    float far_end = float(number == 1 || number == 2 || number == 4);
    float side = number == 2 || number >= 4 ? 1.0 : -1.0;

    vec3 position = mix(low, high, start + along * far_end);
    vec3 across = cross(along, position);
    float width = length(position) * max(0.0016, 1.0 / frame.screen.y);
    position += (across / max(length(across), 1e-6) * side + along * (far_end * 2.0 - 1.0)) * width;
    // Drawn a little nearer than it is, so that the block does not hide it.
    gl_Position = frame.view_projection * vec4(position * 0.985, 1.0);
}
