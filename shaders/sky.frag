#include "sky.glsl"
#include "tone.glsl"

in vec3 ray;
out vec4 color;

void main() {
    vec3 direction = normalize(ray);
    float disc = smoothstep(0.9990, 0.9993, dot(direction, frame.sun.xyz)) * smoothstep(0.0, 0.03, direction.y);
    vec3 sky = sky_color(direction) + disc * vec3(9.0, 7.0, 4.5);
    color = vec4(tone_map(frame.liquid.w > 0.0 ? frame.liquid.rgb : sky), 1.0);
}
