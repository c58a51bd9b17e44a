#include "block_textures.glsl"
#include "tone.glsl"

// Alpha is multiplied by x, and y is added, which makes it opaque, cut out or blended.
uniform vec2 opacity;

in vec3 texel;  // The layer is negative for the arm, which has no texture.
in vec3 light;
out vec4 color;

void main() {
    // From the middle of a texel, so that it is crisp under any filter.
    vec2 size = vec2(textureSize(block_textures, 0).xy);
    vec2 middle = (clamp(floor(texel.xy * size), vec2(0.0), size - 1.0) + 0.5) / size;
    vec4 surface = block_color(textureGrad(block_textures, vec3(middle, texel.z), dFdx(texel.xy), dFdy(texel.xy)));
    surface = texel.z < -0.5 ? vec4(1.0) : surface;
    float alpha = clamp(surface.a * opacity.x + opacity.y, 0.0, 1.0);
    if (alpha == 0.0) {
        discard;
    }
    color = vec4(finish(surface.rgb * light), 1.0) * alpha;
}
