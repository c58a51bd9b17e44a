#include "edges.glsl"

uniform vec3 low;
uniform vec3 high;

void main() {
    vec3 size = high - low;
    gl_Position = edge_vertex(mat4(size.x, 0, 0, 0, 0, size.y, 0, 0, 0, 0, size.z, 0, low, 1), 1.0);
}
