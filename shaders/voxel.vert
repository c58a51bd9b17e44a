#include "quad.glsl"
#include "lighting.glsl"
#include "land_shadow.glsl"
#include "fog.glsl"
#ifdef SHADOWS
#include "cascades.glsl"
#endif
#define VARYING out
#include "voxel_varyings.glsl"

// A quad that a wall crosses is drawn twice, by two variants, which must agree to the bit.
invariant gl_Position;

#ifdef FINE
const float LAVA_GLOW = 1.8;
#else
const float LAVA_GLOW = 1.6;
#endif
const vec3 LAVA_TINT = vec3(1.5, 0.5, 0.16);

#ifdef SHADOWS
void place_in_cascades(Corner corner) {
    // A plant is lit as the ground is, but is too thin to say where its own shadow falls.
    vec3 at = corner.position + frame.key_direction.xyz * (corner.plant ? 0.55 : 0.0);
    // The whole quad uses one cascade: that of the nearest point that it can have.
    int number = cascade_at(length(corner.middle) - 1.5), last = last_cascade();
    Receiver own = receiver_in(number, at, corner.normal, corner.normal);
    Receiver next = receiver_in(min(number + 1, last), at, corner.normal, corner.normal);
    own_point = vec4(own.point, cascade_blend(number, length(at)));
    next_point = next.point;
    slopes = vec4(own.slope, next.slope);
    cascade = vec4(number, last - number, own.width, next.width);
}
#endif

// Mirrors or turns a block's texture, so that a lake of them makes no grid.
vec2 shuffled(vec2 uv, vec2 random) {
    uv = mix(uv, 1.0 - uv, step(0.5, random));
    return fract(random.x * 2.0) < 0.5 ? uv : uv.yx;
}

// Smooth, from 0 to 1, with a period of 1.
vec2 waves(vec2 at) {
    return smoothstep(0.0, 0.5, abs(fract(at) - 0.5));
}

// Slow patches of hotter and cooler lava, several blocks wide. Every wave repeats within WRAP.
vec3 lava_heat(vec3 position) {
    vec3 at = in_world(position);
    float time = frame.eye_fraction.w * 0.02;
    vec2 place = at.xz + at.y;
    place += 6.0 * waves(place.yx * (vec2(179.0, 233.0) / float(WRAP)) + time);
    vec2 ridges = waves(place * mat2(331.0, 149.0, -211.0, 431.0) / float(WRAP) - time);
    float heat = 0.5 * (ridges.x + ridges.y);
    return mix(vec3(0.2, 0.07, 0.06), vec3(0.95, 1.15, 0.7), heat * (0.4 + 0.6 * heat));
}

void main() {
    Corner corner = unpack_corner(gl_VertexID);
    if (corner.plant && frame.follow.x > 0.0) {
        // Tall grass between the camera and its target would fill the picture.
        float standing = smoothstep(0.7 * frame.follow.x, frame.follow.x, length(corner.middle));
        corner.position.y = mix(corner.middle.y - 0.5, corner.position.y, standing);
    }
    gl_Position = frame.view_projection * vec4(corner.position, 1.0);
    // A sub-chunk is drawn if any of it is in range. The rest of its quads shrink to nothing.
    if (length(corner.middle.xz) > frame.fog.y + 1.0 || corner.plant && length(corner.middle) > PLANT_RANGE + 1.0) {
        gl_Position = vec4(0, 0, 0, 1);
    }
    texel = corner.texel;
    position = corner.position;
    normal = corner.normal;
    edge_opacity = vec2(edge_opacity_at(corner.position));
    // A seabed is dim, but lies behind as much air as the sea does.
    bool in_water = (corner.flags & LIQUID) != 0u;
    haze = haze_at(corner.position, in_water ? min(corner.levels.x / DEEP_LEVEL, 1.0) : corner.levels.x);

    float open = mix(0.36, 1.0, corner.openness), sunlit = open_to_sky(corner.levels.x);
    bool glows = (corner.flags & GLOWS) != 0u;
    vec3 tint = vec3(1.0);
#ifdef BLENDED
    float unshaded = land_shadow(position);
    sunlit *= unshaded;
    water = vec3((corner.flags & LIQUID) != 0u, brightness(corner.levels.x), sunlit);
    flow = corner.flow;
#else
    submerged = float((corner.flags & (LIQUID | GLOWS)) == LIQUID);
    tint = submerged > 0.0 ? water_tint(corner.levels.x) : tint;
    // A bed takes the light that reaches the water over it, as far water does.
    float unshaded = land_shadow(position + vec3(0.0, submerged * depth_of_water(corner.levels.x), 0.0));
    sunlit = (submerged > 0.0 ? sun_through_water(corner.levels.x) : sunlit) * unshaded;
    edge_opacity.y = alpha_in_cave(edge_opacity.x, corner.levels.x);
#ifndef MASKED
    if ((corner.flags & (LIQUID | GLOWS)) == (LIQUID | GLOWS)) {
        texel.xy = shuffled(texel.xy, corner.random);
        tint = lava_heat(position) * (LAVA_GLOW / GLOW);
    } else if (!glows) {
        // Only a face that lava touches has more block light than a lamp can give it.
        tint *= mix(vec3(1.0), LAVA_TINT, clamp((corner.levels.y * float(MAX_LIGHT) - 14.0) * 4.0, 0.0, 1.0));
    }
#endif
#endif
    vec3 key = frame.key_color.rgb * (glows ? 0.0 : max(dot(normal, frame.key_direction.xyz), 0.0) * sunlit);
    light = (glows ? vec3(GLOW) : ambient_light(normal, corner.levels, unshaded) * open) * tint;
#ifdef SHADOWS
    lamp_share = glows ? vec3(0.0) : tint * mix(open, 1.0, 0.45);
    key_light = key * lamp_share;
    place_in_cascades(corner);
#else
    light += key * open * tint;
#ifdef LAMPS
    lamp_share = glows ? vec3(0.0) : tint * open;
#endif
#endif
#ifdef CROSSED
    corner_levels = vec3(corner.levels, unshaded);
    light = open * tint;
    open_key_light = frame.key_color.rgb * max(dot(normal, frame.key_direction.xyz), 0.0) * unshaded;
#ifdef SHADOWS
    open_key_light *= lamp_share;
#else
    open_key_light *= light;
#endif
#endif
}
