// The inner sides of the box that the eye is in.
#include "block_textures.glsl"
#include "lighting.glsl"
#include "tone.glsl"

// The box and the eye, from the block's corner.
uniform vec3 low;
uniform vec3 high;
uniform vec3 eye;
// Texture layers of the faces on the low and high side of each axis.
uniform vec3 low_layers;
uniform vec3 high_layers;
uniform vec2 levels;
// No light gets into rock, but a black screen would not tell the player where the eye is.
uniform float min_brightness;
// Alpha is multiplied by x, and y is added, which makes it opaque, cut out or blended.
uniform vec2 opacity;

in vec3 ray;
out vec4 color;

void main() {
    // From nearer the middle, since a face that the eye touches would show as one texel.
    vec3 start = mix(eye, (low + high) * 0.5, 0.6), positive = step(0.0, ray);
    vec3 ranges = abs(mix(low, high, positive) - start) / max(abs(ray), 1e-9);
    float range = min(min(ranges.x, ranges.y), ranges.z);
    vec3 axis = range == ranges.x ? vec3(1, 0, 0) : range == ranges.y ? vec3(0, 1, 0) : vec3(0, 0, 1);
    vec3 at = start + ray * range;
    vec2 uv = axis.y > 0.0 ? at.xz : vec2(axis.x > 0.0 ? at.z : at.x, 1.0 - at.y);
    ivec2 size = textureSize(block_textures, 0).xy;
    ivec2 texel = clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1);
    vec4 surface = block_color(texelFetch(block_textures, ivec3(texel, dot(mix(low_layers, high_layers, positive), axis)), 0));
    vec3 light = max(ambient_light(vec3(0.0), levels), min_brightness) * dot(axis, vec3(0.7, 1.0, 0.85));
    float alpha = clamp(surface.a * opacity.x + opacity.y, 0.0, 1.0);
    if (alpha == 0.0) {
        discard;
    }
    color = vec4(finish(surface.rgb * light), 1.0) * alpha;
}
