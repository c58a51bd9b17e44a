#include "frame.glsl"
#include "item_surface.glsl"
#include "tone.glsl"
#include "shadow.glsl"

in vec3 texel;
in vec3 ambient;
flat in vec3 key_light;
flat in vec3 middle;
flat in vec4 haze;
flat in vec2 opacity;
out vec4 color;

void main() {
    vec4 surface = item_surface(texel);
    if (surface.a + opacity.x < 0.2) {
        discard;
    }
    vec3 light = ambient + key_light * key_shadow(middle, frame.key_direction.xyz, frame.key_direction.xyz);
    color = vec4(finish(mix(surface.rgb * light, haze.rgb, haze.a)), 1.0) * opacity.y;
}
