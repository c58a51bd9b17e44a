#include "frame.glsl"

out vec3 ray;
out vec2 uv;

// One triangle that covers the screen.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = (frame.clip_to_ray * vec4(corner, 0.0, 1.0)).xyz;
    uv = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, -1.0, 1.0);
}
