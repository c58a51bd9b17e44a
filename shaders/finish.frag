// The last post-processing pass: adds the bloom, tone-maps and encodes as sRGB.
#include "sampling.glsl"
#include "tone.glsl"

uniform sampler2D scene_color;
uniform sampler2D source;

in vec2 uv;
out vec4 color;

const float BLOOM = 0.075;

void main() {
    vec3 mapped = tone_map(max(textureLod(scene_color, uv, 0.0).rgb + textureLod(source, uv, 0.0).rgb * BLOOM, 0.0));
    vec3 encoded = mix(mapped * 12.92, 1.055 * pow(mapped, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, mapped));
    // Noise of under one step hides the banding in a smooth sky.
    color = vec4(encoded + (dither(gl_FragCoord.xy) - 0.5) * 0.9 / 255.0, 1.0);
}
