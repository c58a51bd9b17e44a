// Point and spot lights.
#include "frame.glsl"

layout(std140, row_major) uniform Lamps {
    ivec4 count;
    vec4 shadowed;       // x: the lamp that has the shadow map, or -1; y: how strong its shadow is
    vec4 places[32];     // w: 1 / range squared
    vec4 colors[32];     // w: the offset of the cone's ramp
    vec4 cones[32];      // the axis, times the slope of that ramp
} lamps;

#ifdef FINE
uniform samplerCubeShadow lamp_shadow_map;

float lamp_shadow(vec3 from_lamp, vec3 normal, float range) {
    float texel = length(from_lamp) * 2.0 / float(LAMP_MAP_SIZE);
    vec3 point = from_lamp + normal * (texel * 3.0 + 0.01);
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0))) * texel * 1.2;
    vec3 along = cross(normal, across);
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec3 at = point + across * (float(tap & 1) * 2.0 - 1.0) + along * (float(tap & 2) - 1.0);
        float depth = max(max(abs(at.x), abs(at.y)), abs(at.z));
        lit += texture(lamp_shadow_map, vec4(at, (1.0 - LAMP_NEAR / depth) / (1.0 - LAMP_NEAR / range)));
    }
    return mix(1.0, lit * 0.25, lamps.shadowed.y);
}
#endif

// The light that a lamp sends to a point, and the direction to the lamp.
vec3 lamp_light(int lamp, vec3 position, vec3 normal, out vec3 direction) {
    vec3 to_lamp = lamps.places[lamp].xyz - position;
    float squared = max(dot(to_lamp, to_lamp), 1e-6);
    direction = to_lamp * inversesqrt(squared);
    // Inverse square, softened at the source and windowed to end at the range (Karis, 2013).
    float reach = squared * lamps.places[lamp].w;
    float window = max(1.0 - reach * reach, 0.0);
    float cone = clamp(dot(lamps.cones[lamp].xyz, -direction) + lamps.colors[lamp].w, 0.0, 1.0);
    float amount = window * window * cone * cone * 14.0 / (squared + 4.0);
#ifdef FINE
    if (lamp == int(lamps.shadowed.x)) {
        amount *= lamp_shadow(-to_lamp, normal, max(inversesqrt(lamps.places[lamp].w), 2.0 * LAMP_NEAR));
    }
#endif
    return lamps.colors[lamp].rgb * amount;
}

// All of them, on a matt surface.
vec3 lamps_on_matt(vec3 position, vec3 normal) {
    vec3 total = vec3(0.0), direction;
    for (int lamp = 0; lamp < lamps.count.x; lamp++) {
        vec3 light = lamp_light(lamp, position, normal, direction);
        total += light * max(dot(normal, direction), 0.0);
    }
    return total;
}
