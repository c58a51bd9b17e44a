#include "frame.glsl"

// A vertex of the twelve edges of a box, two triangles each. A core context has no wide lines, so they are
// widened here. box takes the unit cube to the world, relative to the eye.
vec4 edge_vertex(mat4 box, float thickness) {
    int edge = gl_VertexID / 6, number = gl_VertexID % 6;
    vec3 axis = vec3(equal(ivec3(edge / 4), ivec3(0, 1, 2)));
    vec3 start = axis.zxy * float(edge & 1) + axis.yzx * float(edge >> 1 & 1);
    float far_end = float(number == 1 || number == 2 || number == 4);
    float side = number == 2 || number >= 4 ? 1.0 : -1.0;

    vec3 position = (box * vec4(start + axis * far_end, 1.0)).xyz, along = mat3(box) * axis;
    vec3 across = cross(along, position);
    vec3 outwards = across / max(length(across), 1e-12) * side + along / max(length(along), 1e-12) * (far_end * 2.0 - 1.0);
    position += outwards * length(position) * thickness * max(0.0016, 1.0 / frame.screen.y);
    // Drawn a little nearer than it is, so that the outlined surface does not hide it.
    return frame.view_projection * vec4(position * 0.985, 1.0);
}
