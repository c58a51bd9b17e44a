// Leaves colours below the knee alone and eases brighter ones towards white, keeping their hue.
vec3 tone_map(vec3 color) {
    const float KNEE = 0.72;
    const float ROOM = 1.0 - KNEE;
    float peak = max(max(color.r, color.g), max(color.b, KNEE));
    float mapped = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    return mix(vec3(mapped), color * (mapped / peak), 1.0 / (0.15 * (peak - mapped) + 1.0));
}

// What a pass writes: linear light where post-processing follows, and else the finished colour.
vec3 finish(vec3 color) {
#ifdef FINE
    return min(color, vec3(64.0));
#else
    return tone_map(color);
#endif
}
