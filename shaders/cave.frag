#include "fog.glsl"
#include "tone.glsl"

in vec3 ray;
out vec4 color;

// Black, but for any liquid that the eye is in.
void main() {
    vec3 direction = normalize(ray);
    color = vec4(finish(liquid_fog_color(direction) * liquid_fog_amount(direction, 1e4)), 1.0);
}
