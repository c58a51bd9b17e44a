// Smooths the occlusion without crossing edges. The result multiplies the scene.
#include "frame.glsl"

uniform sampler2D scene_depth;
uniform sampler2D scene_color;
uniform sampler2D source;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    float depth = min(view_depth(texelFetch(scene_depth, pixel, 0).r), 1e3);
    float total = 1e-4, weights = 1e-4;
    for (int tap = 0; tap < 16; tap++) {
        vec2 found = texelFetch(source, clamp((pixel + 1) / 2 + ivec2(tap & 3, tap >> 2) - 2, ivec2(0), last), 0).rg;
        float weight = max(1.0 - abs(found.g - depth) / (0.06 * depth), 0.0);
        total += found.r * weight;
        weights += weight;
    }
    // What glows or stands in strong light is not lit by its surroundings, so they do not darken it.
    vec3 scene = texelFetch(scene_color, pixel, 0).rgb;
    float bright = smoothstep(0.7, 1.6, max(max(scene.r, scene.g), scene.b));
    color = vec4(vec3(mix(total / weights, 1.0, bright)), 1.0);
}
