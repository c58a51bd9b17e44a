// The faces of a block that is being dug.
#include "frame.glsl"

uniform vec3 origin;  // the middle of its cell, relative to the eye

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 corner_texel;

out vec3 texel;

// Blocks. With the depth bias, it keeps the cracks before the block from any angle.
const float LIFT = 0.001;

void main() {
    gl_Position = frame.view_projection * vec4(origin + corner + facing * LIFT, 1.0);
    texel = corner_texel;
}
