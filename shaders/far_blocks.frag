#include "far_cuts.glsl"

in vec4 shaded;
#ifdef CUT
in vec2 inside;
flat in float dissolve;
#endif
out vec4 color;

void main() {
#ifdef FINE
    // With several samples a pixel, its middle may lie outside the quad, and an alpha over 1 would mark it as water.
    color = vec4(max(shaded.rgb, 0.0), clamp(shaded.a, 0.0, 1.0));
#else
    color = shaded;
#endif
#ifdef CUT
    if (is_cut_away(inside, dissolve)) {
        discard;
    }
#endif
}
