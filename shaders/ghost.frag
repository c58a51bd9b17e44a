#include "block_textures.glsl"

uniform float least_alpha;

in vec3 texel;
centroid in float shade;
out vec4 color;

const float OPACITY = 0.8;
const vec3 TINT = vec3(0.01, 0.03, 0.06);

void main() {
    // From the middle of a texel, so that it is crisp under any filter.
    vec2 size = vec2(textureSize(block_textures, 0).xy);
    vec2 middle = (clamp(floor(texel.xy * size), vec2(0.0), size - 1.0) + 0.5) / size;
    vec4 surface = block_color(textureGrad(block_textures, vec3(middle, texel.z), dFdx(texel.xy), dFdy(texel.xy)));
    if (surface.a < least_alpha) {
        discard;
    }
    color = vec4((surface.rgb + TINT) * shade, 1.0) * (surface.a * OPACITY);
}
