#include "far_tiles.glsl"
#include "lighting.glsl"
#include "water.glsl"

uniform vec4 water_color;

// What voxel.frag would make of a bed, and of the water over it.
vec3 far_water(vec3 bed, float depth, vec3 position, float sunlit) {
    const vec3 UP = vec3(0, 1, 0);
    float level = max(1.0 - depth / float(MAX_LIGHT), DEEP_LEVEL);
    vec3 key = frame.key_color.rgb * frame.key_direction.y * sunlit;
    bed *= water_tint(level) * (ambient_light(UP, vec2(level, 0.0), sunlit) + key * sun_through_water(level));
    vec4 body = vec4(water_color.rgb * (ambient_light(UP, vec2(1.0, 0.0), sunlit) + key), water_color.a);
    float thickness = depth * length(position) / max(abs(position.y), 0.01);
#ifdef FINE
    float sky = 1.0 - deferred_mirror(position) * (1.0 - ranges.w);
#else
    float sky = 1.0;
#endif
    vec4 water = water_surface(body, position, UP, thickness, sky, sunlit);
    return mix(bed, water.rgb, water.a);
}
