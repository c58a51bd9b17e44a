// Leaves colours below the knee alone and eases brighter ones towards white, keeping their hue.
vec3 tone_map(vec3 color) {
    const float KNEE = 0.72;
    const float ROOM = 1.0 - KNEE;
    float peak = max(max(color.r, color.g), max(color.b, KNEE));
    float mapped = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    return mix(vec3(mapped), color * (mapped / peak), 1.0 / (0.15 * (peak - mapped) + 1.0));
}

// What a pass writes: linear HDR light if post-processing follows, and otherwise the tone-mapped colour.
vec3 finish(vec3 color) {
#ifdef FINE
    return min(color, vec3(64.0));
#else
    return tone_map(color);
#endif
}

// Within a fifth of an 8-bit step. A software renderer is much slower to encode and mask an sRGB target itself.
vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(max(linear, 0.0));
    vec3 curve = (((-0.30961 * root + 0.84289) * root - 0.94495) * root + 1.44793) * root - 0.03701;
    return min(linear * 12.92, max(curve, 0.04045));
}
