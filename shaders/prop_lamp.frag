#ifdef MASKED
#include "material.glsl"
#endif

// 1 while the model that the lamp came with is drawn.
uniform int own_model;

in vec4 uvs;
in float vertex_alpha;
in float beyond_fixture;
flat in float handedness;

void main() {
#ifdef MASKED
    float alpha = slot_texel(base_color_map, 0, uvs).a * vertex_alpha * material.base_color.a;
    if (alpha < (material.optics.z > 0.5 ? SEE_THROUGH : material.optics.y)) {
        discard;
    }
#endif
    // A lantern may be one mesh with its house. The lamp sees its housing from behind, and a wall from the front.
    if (beyond_fixture == 0.0 && (own_model == 1 || gl_FrontFacing == (handedness < 0.0))) {
        discard;
    }
}
