// Gives the scene the depth of the far picture.
#include "frame.glsl"

uniform sampler2D scene_depth;
uniform float far_near;

in vec3 ray;

void main() {
    float stored = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    float forward = (frame.view_projection * vec4(ray, 1.0)).w;
    // It is kept beyond the chunks, so that it hides nothing that they show.
    float nearness = min((1.0 - stored) / far_near, length(ray.xz) / (forward * frame.fog.y * 1.01));
    gl_FragDepth = 1.0 - frame.screen.z * nearness;
}
