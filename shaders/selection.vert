#include "frame.glsl"

// From the unit cube to the prop's box, relative to the eye.
uniform mat4 box;

// Twelve edges of two triangles each, widened as in outline.vert.
void main() {
    int edge = gl_VertexID / 6, number = gl_VertexID % 6;
    vec3 axis = vec3(equal(ivec3(edge / 4), ivec3(0, 1, 2)));
    vec3 start = axis.zxy * float(edge & 1) + axis.yzx * float(edge >> 1 & 1);
    float far_end = float(number == 1 || number == 2 || number == 4);
    float side = number == 2 || number >= 4 ? 1.0 : -1.0;

    vec3 position = (box * vec4(start + axis * far_end, 1.0)).xyz;
    vec3 across = cross(mat3(box) * axis, position);
    float width = length(position) * max(0.0024, 1.2 / frame.screen.y);
    position += across / max(length(across), 1e-12) * side * width;
    // Drawn a little nearer than it is, so that the prop's own faces and the ground do not hide it.
    gl_Position = frame.view_projection * vec4(position * 0.985, 1.0);
}
