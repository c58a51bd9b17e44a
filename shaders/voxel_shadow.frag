#include "block_textures.glsl"
#include "cutout.glsl"

in vec3 texel;

void main() {
#ifdef MASKED
    if (texture(block_textures, texel).a < block_alpha_threshold(block_textures, texel)) {
        discard;
    }
#endif
}
