// The depth of what prop.frag draws with MASKED.
#include "material.glsl"

in vec4 uvs;
centroid in vec4 tint;
flat in vec4 own_color;

void main() {
    if (coverage(slot_texel(base_color_map, 0, uvs).a, tint.a, own_color.a, uvs) < SOLID_ALPHA) {
        discard;
    }
}
