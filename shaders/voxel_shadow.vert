#include "quad.glsl"

uniform mat4 caster_to_clip;

out vec3 texel;

void main() {
    Corner corner = unpack_corner(gl_VertexID, vec3(0.0));
    gl_Position = caster_to_clip * vec4(corner.position, 1.0);
    texel = corner.texel;
}
