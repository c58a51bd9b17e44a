#include "tone.glsl"

uniform sampler2DArray block_textures;

in vec3 texel;
centroid in vec3 light;
centroid in vec4 haze;
out vec4 color;

void main() {
    vec4 surface = texture(block_textures, texel);
#ifdef MASKED
    if (surface.a < 0.5) {
        discard;
    }
#endif
    color = vec4(tone_map(mix(surface.rgb * light, haze.rgb, haze.a)), 1.0);
#ifdef BLENDED
    color *= surface.a;
#endif
}
