#include "item_surface.glsl"
#include "tone.glsl"

// Alpha is multiplied by x, and y is added, which makes it opaque, cut out or blended.
uniform vec2 opacity;

in vec3 texel;
in vec3 light;
out vec4 color;

void main() {
    vec4 surface = item_surface(texel);
    float alpha = clamp(surface.a * opacity.x + opacity.y, 0.0, 1.0);
    if (alpha == 0.0) {
        discard;
    }
    color = vec4(finish(surface.rgb * light), 1.0) * alpha;
}
