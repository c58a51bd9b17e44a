#include "tone.glsl"
#include "shadow.glsl"
#include "lamps.glsl"

uniform sampler2DArray atlas;

in vec2 place;
in vec3 position;
flat in vec3 normal;
flat in vec3 style;
flat in vec3 ambient;
flat in vec3 key_light;
flat in vec4 haze;
out vec4 color;

void main() {
    // Squeezing each blend between texels into one pixel keeps the letters crisp, with smooth edges.
    vec2 size = vec2(textureSize(atlas, 0).xy), seam = floor(place + 0.5);
    vec2 crisp = seam + clamp((place - seam) / clamp(fwidth(place), 1e-4, 1.0), -0.5, 0.5);
    vec2 sharper = 0.6 / size;
    float coverage = textureGrad(atlas, vec3(crisp / size + 0.5, style.x), dFdx(place) * sharper, dFdy(place) * sharper).r;
    // Blending is in linear light, where thin dark strokes would look pale.
    coverage = style.y < 0.5 ? coverage * (2.0 - coverage) : coverage;
    vec3 light = ambient + key_light * key_shadow(position, normal, normal) + lamps_diffuse(position, normal);
    color = vec4(finish(mix(light * style.y, haze.rgb, haze.a)), 1.0) * (coverage * style.z);
}
