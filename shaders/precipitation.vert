// Each instance is a layer: a cube of drops that repeats through the world, of which a ball around the eye shows.
// Every layer has as many, so the small ones make the air dense where single drops can be seen.
#include "lighting.glsl"
#include "lamps.glsl"
#include "sampling.glsl"
#include "tone.glsl"
#define VARYING out
#include "precipitation.glsl"

uniform vec4 eye;  // modulo a multiple of every layer's side; w: its whole height
uniform float seconds;
uniform int first_layer;
uniform bool snows_everywhere;

// `seconds` wraps. Speeds and rates are whole tenths, so that nothing jumps then.
const vec3 RAIN_VELOCITY = vec3(-1.6, -11.0, 0.7), SNOW_VELOCITY = vec3(-0.5, -1.0, 0.2);
const float SPLASH_RATE = 3.0, SPLASH_SIDE = 32.0;
const float STREAK_SECONDS = 0.045;
const float RAINS = 1.0, SNOWS = 2.0;

// Four numbers in 0..1 (Jarzynski and Olano, 2020).
vec4 randoms(int a, int b) {
    uvec4 bits = uvec4(a, b, 3, 7) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
        bits ^= bits >> 16;
    }
    return vec4(bits >> 8) / 16777216.0;
}

// The copy of a place that is nearest to the eye, relative to it.
vec3 nearest_copy(vec3 place, float side) {
    return (fract((place - eye.xyz) / side + 0.5) - 0.5) * side;
}

vec3 on_map(vec3 position) {
    return vec3((position.xz + eye.xz) * ROOF_TEXELS, position.y + eye.w).xzy;
}

vec3 light_on(vec3 position, vec4 roof, float above) {
    float glow = max(roof.a - max(above - 1.0, 0.0) / float(MAX_LIGHT), 0.0);
    vec3 light = ambient_light(vec3(0, 1, 0), vec2(1.0, 0.9 * glow)) + 0.5 * frame.key_color.rgb;
#ifdef LAMPS
    // A drop scatters light from every side.
    vec3 direction;
    for (int bits = lamps_at(position); bits != 0;) {
        light += 0.4 * next_lamp(bits, position, vec3(0, 1, 0), direction);
    }
#endif
    return light;
}

void main() {
    int layer = first_layer + gl_InstanceID, kind = max(layer / 3 - 1, FLAKE), drop = gl_VertexID >> 2;
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    float cycle = seconds * SPLASH_RATE + fract(float(drop) * 0.618034), age = fract(cycle);
    vec4 random = randoms(drop, kind == SPLASH ? layer + int(cycle) : layer);
    float side = kind == SPLASH ? SPLASH_SIDE : float(12 << layer % 3);
    vec3 place = random.xyz * side, velocity = vec3(0.0);
    if (kind == FLAKE) {
        vec3 own = floor(fract(random.w * vec3(1.0, 17.0, 131.0)) * vec3(4.0, 7.0, 4.0)) * 0.1;
        vec2 turns = fract(seconds * (0.1 + own.xz) + random.zx * 37.0);
        place += (SNOW_VELOCITY - own + vec3(0.2, 0.0, 0.2)) * seconds;
        place.xz += sin(turns * TAU) * 0.06 / (0.2 + own.xz);
    } else if (kind == STREAK) {
        velocity = RAIN_VELOCITY - floor(fract(random.w * vec3(17.0, 1.0, 131.0)) * vec3(4.0, 40.0, 4.0)) * 0.1;
        place += velocity * seconds;
    }
    vec3 middle = nearest_copy(place, side);
    vec4 roof = roof_at(on_map(middle));
    middle.y = kind == SPLASH ? roof.g - eye.w : middle.y;
    float above = middle.y + eye.w - roof.r, range = max(length(middle), 1e-3);
    float opacity = (1.0 - smoothstep(0.32 * side, 0.5 * side, range)) * smoothstep(0.3, 1.2, range);
    bool falls = snows_everywhere || roof.b == (kind == FLAKE ? SNOWS : RAINS);
    // The map is widened around props, so a splash on a slope lies under it. From indoors, that could show.
    float allowed = kind == SPLASH && roof_at(on_map(vec3(0.0))).r > eye.w ? 0.01 : 0.45;
    if (!falls || opacity <= 0.0 || above < -allowed) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }

    // What is thinner than a pixel would flicker, so it is drawn wider and fainter.
    float pixel = 2.0 * range * frame.screen.w / frame.screen.y;
    vec3 view = middle / range, axis = kind == STREAK ? -normalize(velocity) : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(view, axis) + vec3(1e-5, 0.0, 0.0)), up = cross(right, view), tint, position;
    if (kind == FLAKE) {
        float radius = (0.01 + 0.013 * random.w) * (0.5 + side / 32.0), drawn = max(radius, 1.1 * pixel);
        position = middle + (right * corner.x + up * corner.y) * drawn;
        opacity *= 0.95 * radius / drawn;
        tint = vec3(2.3);
    } else if (kind == STREAK) {
        float radius = 0.002 + side * 0.00028, drawn = max(radius, 0.9 * pixel);
        position = middle + right * corner.x * drawn - velocity * corner.y * STREAK_SECONDS * (0.4 + side / 100.0);
        opacity *= (0.18 + 0.36 * fract(random.w * 53.0)) * sqrt(radius / drawn);
        tint = vec3(1.3, 1.42, 1.6);
    } else {
        float radius = 0.07 + 0.06 * random.w;
        // Its foot lies on the ground, on the eye's side, so that the ground cuts none of it.
        vec3 rise = corner.y > 0.0 ? up * 1.6 : cross(right, vec3(0, 1, 0)) + vec3(0.0, 0.15, 0.0);
        position = middle + (right * corner.x + rise) * radius;
        corner.y = dot(rise, up);
        opacity *= 0.42 * (1.0 - age * age) * min(0.3 * radius / pixel, 1.0);
        tint = vec3(1.4, 1.52, 1.7);
    }
    spot = on_map(position);
    // A splash may lie a little under the height map, which is widened around props.
    spot.y += kind == SPLASH ? 0.05 - min(above, 0.0) : 0.0;
    look = vec4(kind, age, fract(random.w * 29.0), max(-view.y, 0.15));
    ink = vec4(finish(tint * light_on(middle, roof, above)), 1.0) * opacity;
    gl_Position = frame.view_projection * vec4(position, 1.0);
}
