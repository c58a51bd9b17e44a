// The depth of what prop.frag draws with MASKED.
#include "material.glsl"

in vec4 uvs;
centroid in vec4 tint;
flat in vec4 color_override;

void main() {
    if (coverage(slot_texel(base_color_map, 0, uvs).a, tint.a, color_override.a, uvs) < SOLID_ALPHA) {
        discard;
    }
}
