// The picture of the far land, premultiplied. At the fine level this adds what its water mirrors.
#include "fog.glsl"
#include "water.glsl"

#ifndef FINE
uniform sampler2D scene_color;
#endif

in vec3 ray;
out vec4 color;

#ifdef FINE
vec3 reflection() {
    const vec3 UP = vec3(0, 1, 0);
    float depth = view_depth(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    vec3 position = ray * (depth / (frame.view_projection * vec4(ray, 1.0)).w), view = normalize(ray);
    vec3 normal = rippled(position, UP), bounce = bounced(view, normal, UP);
    // This water has depth, so a flat ray would hit the pixel that it starts from.
    float pixel = depth * 2.0 * frame.screen.w / frame.screen.y;
    vec4 scenery = mirrored_scenery(position + UP * (1.5 * pixel), view, bounce, UP);
    float share = deferred_mirror(position) * water_fresnel(clamp(-dot(view, normal), 0.0, 1.0));
    return mix(mirrored_sky(position, bounce), scenery.rgb, scenery.a) * share * (1.0 - haze_at(position, 1.0).a);
}
#endif

void main() {
    color = texelFetch(scene_color, ivec2(gl_FragCoord.xy), 0);
#ifdef FINE
    if (color.a > 1.0) {
        color = vec4(color.rgb + reflection() * (color.a - 1.0) / WATER_MARK, 1.0);
    }
#endif
}
