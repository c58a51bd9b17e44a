// The clouds, where they lie over the world. From below they are part of the sky, and this covers only what is higher.
#include "clouds.glsl"
#include "tone.glsl"

in vec3 ray;
out vec4 color;

// The layer ends at this many times its distance below the eye. Any flatter, and its pattern would shimmer.
const float FLATTEST = 20.0;

void main() {
    vec3 direction = normalize(ray);
    float below = -frame.clouds.z, land = frame.far_land.x > 0.0 ? length(vec2(frame.far_land.x, 2.0 * below)) : 0.0;
    vec4 cloud = cloud_layer(vec3(0.0), direction, CLOUD_SLICES, max(min(land, FLATTEST * below), CLOUD_REACH));
    if (cloud.a <= 0.0) {
        discard;
    }
    vec4 clip = frame.view_projection * vec4(direction * (frame.clouds.z / direction.y), 1.0);
    gl_FragDepth = clamp(clip.z / clip.w * 0.5 + 0.5, 0.0, 1.0);
    // Thinning them close by hides the moment of passing through.
    color = vec4(finish(cloud.rgb / cloud.a), 1.0) * cloud.a * (below > 0.0 ? 0.9 * smoothstep(0.0, 24.0, clip.w) : 1.0);
}
