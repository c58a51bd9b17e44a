#ifdef MASKED
#include "material.glsl"
#endif

in vec4 uvs;
in float vertex_alpha;
flat in float opacity;

void main() {
#ifdef MASKED
    if (coverage(slot_texel(base_color_map, 0, uvs).a * vertex_alpha, opacity) < 0.5) {
        discard;
    }
#endif
}
