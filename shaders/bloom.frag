// One step down or up the bloom's chain of halved pictures (Bjorge's dual filter, 2015).
uniform sampler2D source;
// Only light above this blooms. It is 0 after the first step.
uniform float threshold;
// How far apart the taps are, in the source's texels.
uniform float spread;

in vec2 uv;
out vec4 color;

vec3 tap(vec2 offset) {
    vec3 found = textureLod(source, uv + offset * spread / vec2(textureSize(source, 0)), 0.0).rgb;
    float peak = max(max(found.r, found.g), max(found.b, 1e-4));
    // The cap keeps a single sparkle from flashing.
    return threshold > 0.0 ? found * clamp(peak - threshold, 0.0, 5.0) / peak : found;
}

void main() {
    vec3 corners = tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    color = vec4((tap(vec2(0.0)) * 2.0 + corners) / 6.0, 1.0);
}
