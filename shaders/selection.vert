#include "edges.glsl"

uniform mat4 box;

void main() {
    gl_Position = edge_vertex(box, 1.4);
}
