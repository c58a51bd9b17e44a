// Blocks, into a lamp's map. The frame's eye is at the lamp.
#include "quad.glsl"

uniform mat4 caster_to_clip;

out vec3 texel;

void main() {
    Corner corner = unpack_corner(gl_VertexID);
    gl_Position = caster_to_clip * vec4(corner.position, 1.0);
    // A torch or a lantern block does not shade a lamp in its own cell.
    vec3 cell = floor(corner.middle - corner.normal * 0.01 + frame.eye_fraction.xyz);
    if ((corner.flags & GLOWS) != 0u && cell == vec3(0.0)) {
        gl_Position = vec4(0, 0, 0, 1);
    }
    texel = corner.texel;
}
