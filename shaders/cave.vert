// An upright strip across a cave, where the world begins to fade. It overlaps its neighbours, to leave no gaps.
#include "frame.glsl"

layout(location = 0) in vec4 cap;  // x, z, lowest y and highest y
// Radians between caps.
uniform float spacing;

out vec3 ray;

void main() {
    vec2 place = cap.xy + vec2(-cap.y, cap.x) * ((gl_VertexID & 1) == 0 ? -spacing : spacing);
    ray = vec3(place.x, gl_VertexID < 2 ? cap.z : cap.w, place.y);
    gl_Position = frame.view_projection * vec4(ray, 1.0);
}
