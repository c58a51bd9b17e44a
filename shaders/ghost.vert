// The ghost of the clipboard. It has a light of its own, so that it can be placed at night and in caves.
#include "quad.glsl"

out vec3 texel;
centroid out float shade;

void main() {
    Corner corner = unpack_corner(gl_VertexID);
    gl_Position = frame.view_projection * vec4(corner.position, 1.0);
    texel = corner.texel;
    shade = (0.78 + 0.24 * corner.normal.y - 0.16 * abs(corner.normal.x)) * mix(0.5, 1.0, corner.openness);
}
