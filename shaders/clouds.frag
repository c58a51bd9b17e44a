// The clouds from above, where they lie over the world. From below they are part of the sky.
#include "clouds.glsl"
#include "tone.glsl"

in vec3 ray;
out vec4 color;

void main() {
    vec3 direction = normalize(ray);
    vec4 cloud = cloud_layer(vec3(0.0), direction, CLOUD_SLICES);
    if (cloud.a <= 0.0) {
        discard;
    }
    vec4 clip = frame.view_projection * vec4(direction * (frame.clouds.z / direction.y), 1.0);
    gl_FragDepth = clamp(clip.z / clip.w * 0.5 + 0.5, 0.0, 1.0);
    // Thinning them close by hides the moment of passing through.
    color = vec4(finish(cloud.rgb / cloud.a), 1.0) * cloud.a * 0.9 * smoothstep(0.0, 24.0, clip.w);
}
