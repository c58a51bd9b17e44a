#include "block_textures.glsl"

in vec3 texel;

void main() {
    // With no dither, which a map this coarse would show as specks.
    if (texture(block_textures, texel).a < 0.5) {
        discard;
    }
}
