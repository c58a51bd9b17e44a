#include "quad.glsl"

uniform mat4 caster_to_clip;

out vec3 texel;

void main() {
    Corner corner = unpack_corner(gl_VertexID);
    gl_Position = caster_to_clip * vec4(corner.position, 1.0);
    texel = corner.texel;
}
