#ifdef MASKED
#include "material.glsl"
#endif

in vec4 uvs;
in float vertex_alpha;
flat in float opacity;

void main() {
#ifdef MASKED
    // What is blended casts a shadow where it is at least half opaque.
    bool blends = material.optics.z > 0.5;
    float factor = vertex_alpha * (blends && opacity >= 0.0 ? opacity : material.base_color.a);
    if (!passes_cutoff(slot_texel(base_color_map, 0, uvs).a, factor, blends ? 0.5 : material.optics.y, uvs)) {
        discard;
    }
#endif
}
