// Two cones, as the sky has, so that the depth test skips every pixel with something nearer than the fade.
#include "frame.glsl"
#include "sampling.glsl"

// The scene's near plane, since the Frame may have the far picture's.
uniform float scene_near;

out vec3 ray;

void main() {
    int triangle = gl_VertexID / 3, corner = gl_VertexID % 3;
    vec2 radial = unit_circle(float((triangle + corner) % SKY_SIDES) / float(SKY_SIDES));
    ray = corner == 2 ? vec3(0.0, triangle < SKY_SIDES ? 8.0 : -8.0, 0.0) : vec3(radial.x, 0.0, radial.y);
    gl_Position = frame.view_projection * vec4(ray * frame.fog.x, 1.0);
    gl_Position.z = gl_Position.w - 2.0 * scene_near;
}
