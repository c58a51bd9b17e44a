#include "block_textures.glsl"

in vec3 texel;

void main() {
#ifdef MASKED
    if (texture(block_textures, texel).a < 0.5) {
        discard;
    }
#endif
}
