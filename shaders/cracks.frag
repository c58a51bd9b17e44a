// It scales what is behind it by rgb + 1 - alpha, so it needs no light of its own.
#include "item_surface.glsl"

uniform float stage;
uniform float over_holes;  // 1 to crack the clear texels too, as those of glass

in vec3 texel;
out vec4 color;

const float DARKER = 0.85, LIGHTER = 0.45;

void main() {
    vec4 crack = item_surface(vec3(texel.xy, -2.0 - stage));
    float shown = step(0.01, crack.a) * step(0.2, item_surface(texel).a + over_holes);
    color = shown * (crack.g > 0.2 ? vec4(vec3(LIGHTER), 0.0) : vec4(0.0, 0.0, 0.0, DARKER));
}
