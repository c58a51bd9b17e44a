#include "frame.glsl"

// The colour of the air in a unit direction. The sky and the fog both use it, so they always match.
vec3 sky_color(vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    low *= low;
    low *= low;
    float sunward = dot(direction, frame.sun.xyz) * 0.5 + 0.5;
    sunward *= sunward;
    sunward *= sunward;
    vec3 air = mix(frame.zenith.rgb, frame.horizon.rgb, low);
    return air + frame.sun_glow.rgb * sunward * (0.12 + 0.88 * low) * (0.45 + 0.55 * sunward * sunward);
}
