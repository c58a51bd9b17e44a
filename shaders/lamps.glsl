// Point and spot lights, and their shadow maps. Without LAMPS there are none.
#include "frame.glsl"

layout(std140) uniform Lamps {
    vec4 map;            // x: texels along a face of a map; y: how many of them span 45 degrees, which leaves a border
    vec4 slice_scale;    // with slice_offset, from a position to its slice along each axis
    vec4 slice_offset;
    ivec4 slices[64];    // for each axis, a bit for each lamp that reaches into the slice
    vec4 positions[32];  // w: 1 / range squared
    vec4 colors[32];     // w: the offset of the cone's ramp
    vec4 cones[32];      // the axis, times the slope of that ramp
    vec4 origins[32];    // where its map was drawn from; w: the map's layer
} lamps;

#ifdef LAMPS
// A layer has a cube's faces: a column for each axis, and a row for each sign. lamp_map.frag describes a texel.
uniform sampler2DArray lamp_maps;

#ifdef SHADOWS
const float FILTER_REACH = 1.5;
#else
const float FILTER_REACH = 1.0;
#endif

// A bit for each lamp that may reach a point.
int lamps_at(vec3 position) {
    ivec3 slice = ivec3(clamp(position * lamps.slice_scale.xyz + lamps.slice_offset.xyz, 0.0, 63.0));
    return lamps.slices[slice.x].x & lamps.slices[slice.y].y & lamps.slices[slice.z].z;
}

float lamp_texel(ivec3 corner, int x, int y) {
    return texelFetch(lamp_maps, corner + ivec3(x, y, 0), 0).r;
}

// How much of a lamp reaches a point. plane is the normal of the point's triangle.
float lamp_shadow(int lamp, vec3 position, vec3 plane) {
    vec4 origin = lamps.origins[lamp];
    vec2 map = lamps.map.xy;
    vec3 at = position - origin.xyz, size = abs(at);
    // Lifted until no texel under the filter sees the point's own plane. A bias in depth would reach through walls.
    float depth = max(max(size.x, size.y), size.z);
    float tilt = dot(abs(plane), vec3(lessThan(size * 1.05, vec3(depth))));
    float texel = depth / map.y;
    at += plane * (texel * (FILTER_REACH * tilt + 0.3) + 0.002);
    // And drawn out of corners, towards the eye. No wall can lie that way.
    float range = max(length(position), 1e-6), pull = texel * 1.5;
#ifdef FINE
    // A multisampled pixel is shaded at its middle, which may lie behind a wall that hides only some of its samples.
    float pixel = 2.0 * range * frame.screen.w / frame.screen.y;
    pull = max(pull, pixel * (1.0 + 0.6 / max(abs(dot(plane, position)) / range, 0.05)));
#endif
    at -= position * min(pull / range, 0.5);

    size = abs(at);
    float column = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    at = column == 0.0 ? at.yzx : column == 1.0 ? at.zxy : at;
    float nearness = 1.0 / max(abs(at.z), 1e-6), row = float(at.z < 0.0);
    vec2 place = at.xy * vec2(row * 2.0 - 1.0, 1.0) * (nearness * map.y) + (vec2(column, row) + 0.5) * map.x;
    place -= FILTER_REACH - 0.5;
    ivec3 corner = ivec3(place, origin.w);
    vec2 part = fract(place);
#ifdef SHADOWS
    // A quadratic B-spline. Like linear weights, it gives a plane back exactly.
    vec2 before = 0.5 * (1.0 - part) * (1.0 - part), after = 0.5 * part * part, middle = 1.0 - before - after;
    vec3 across = vec3(before.x, middle.x, after.x), down = vec3(before.y, middle.y, after.y);
    vec3 first = vec3(lamp_texel(corner, 0, 0), lamp_texel(corner, 1, 0), lamp_texel(corner, 2, 0));
    vec3 second = vec3(lamp_texel(corner, 0, 1), lamp_texel(corner, 1, 1), lamp_texel(corner, 2, 1));
    vec3 third = vec3(lamp_texel(corner, 0, 2), lamp_texel(corner, 1, 2), lamp_texel(corner, 2, 2));
    mat3 texels = mat3(abs(first), abs(second), abs(third));
    mat3 passed = mat3(step(texels[0], vec3(nearness)), step(texels[1], vec3(nearness)), step(texels[2], vec3(nearness)));
    bool outline = any(lessThan(min(min(first, second), third), vec3(0.0)));
#else
    vec2 across = vec2(1.0 - part.x, part.x), down = vec2(1.0 - part.y, part.y);
    vec2 first = vec2(lamp_texel(corner, 0, 0), lamp_texel(corner, 1, 0));
    vec2 second = vec2(lamp_texel(corner, 0, 1), lamp_texel(corner, 1, 1));
    mat2 texels = mat2(abs(first), abs(second));
    mat2 passed = mat2(step(texels[0], vec2(nearness)), step(texels[1], vec2(nearness)));
    bool outline = any(lessThan(min(first, second), vec2(0.0)));
#endif
    // At an outline the tests are blended, which softens it. Elsewhere the texels are: 1 / depth is linear on a plane,
    // and its blend cuts across the inside of a corner, so even a wall of no thickness lets nothing through.
    return outline ? dot(across, passed * down) : step(dot(across, texels * down), nearness);
}

// Takes a lamp from the bits. Returns the light that it sends to a point, and the direction to it.
vec3 next_lamp(inout int bits, vec3 position, vec3 plane, out vec3 direction) {
    int bit = bits & -bits;
    bits ^= bit;
    // GLSL 3.30 has no findLSB, but a float's exponent tells the same.
    int lamp = (floatBitsToInt(float(bit)) >> 23) - 127 & 31;
    vec4 place = lamps.positions[lamp], color = lamps.colors[lamp];
    vec3 to_lamp = place.xyz - position;
    float squared = max(dot(to_lamp, to_lamp), 1e-6);
    direction = to_lamp * inversesqrt(squared);
    // Inverse square, softened at the source and windowed to end at the range (Karis, 2013).
    float reach = squared * place.w;
    float window = max(1.0 - reach * reach, 0.0);
    float cone = clamp(dot(lamps.cones[lamp].xyz, -direction) + color.w, 0.0, 1.0);
    float amount = window * window * cone * cone * 14.0 / (squared + 4.0);
    if (amount > 0.0) {
        amount *= lamp_shadow(lamp, position, plane);
    }
    return color.rgb * amount;
}
#endif

// The diffuse light of all the lamps.
vec3 lamps_diffuse(vec3 position, vec3 normal, vec3 plane) {
    vec3 total = vec3(0.0), direction;
#ifdef LAMPS
    for (int bits = lamps_at(position); bits != 0;) {
        vec3 light = next_lamp(bits, position, plane, direction);
        total += light * max(dot(normal, direction), 0.0);
    }
#endif
    return total;
}

vec3 lamps_diffuse(vec3 position, vec3 normal) {
    return lamps_diffuse(position, normal, normal);
}
