#include "quad.glsl"
#include "lighting.glsl"
#include "fog.glsl"
#ifdef SHADOWS
#include "cascades.glsl"
#else
#include "lamps.glsl"
#endif
#define VARYING out
#include "voxel_varyings.glsl"

#ifdef FINE
const float GLOW = 2.6;
#else
const float GLOW = 1.7;
#endif

#ifdef SHADOWS
void place_in_cascades(Corner corner) {
    // A plant is lit as the ground is, but is too thin to say where its own shadow falls.
    vec3 at = corner.position + frame.key_direction.xyz * (corner.plant ? 0.55 : 0.0);
    // The whole quad takes the cascade of the nearest that any of it can be.
    int number = cascade_at(length(corner.middle) - 1.5), last = last_cascade();
    Receiver own = receiver_in(number, at, corner.normal, corner.normal);
    Receiver next = receiver_in(min(number + 1, last), at, corner.normal, corner.normal);
    own_point = vec4(own.point, given_way(number, length(at)));
    next_point = next.point;
    slopes = vec4(own.slope, next.slope);
    cascade = vec4(number, last - number, own.width, next.width);
}
#endif

void main() {
    Corner corner = unpack_corner(gl_VertexID);
    gl_Position = frame.view_projection * vec4(corner.position, 1.0);
    // A sub-chunk is drawn if any of it is in range. The rest of its quads shrink to nothing.
    if (length(corner.middle.xz) > frame.fog.y + 1.0 || corner.plant && length(corner.middle) > PLANT_RANGE + 1.0) {
        gl_Position = vec4(0, 0, 0, 1);
    }
    texel = corner.texel;
    position = corner.position;
    normal = corner.normal;
    presence = presence_at(corner.position);
    haze = haze_at(corner.position, corner.levels.x);

    float open = mix(0.36, 1.0, corner.openness), sunlit = open_to_sky(corner.levels.x);
    bool glows = (corner.flags & GLOWS) != 0u;
    vec3 tint = vec3(1.0);
#ifdef BLENDED
    water = vec3((corner.flags & LIQUID) != 0u, brightness(corner.levels.x), sunlit);
    flow = corner.flow;
#else
    submerged = float((corner.flags & (LIQUID | GLOWS)) == LIQUID);
    tint = submerged > 0.0 ? water_tint(corner.levels.x) : tint;
#endif
    vec3 key = frame.key_color.rgb * (glows ? 0.0 : max(dot(normal, frame.key_direction.xyz), 0.0) * sunlit);
    light = (glows ? vec3(GLOW) : ambient_light(normal, corner.levels) * open) * tint;
#ifdef SHADOWS
    lamp_share = glows ? vec3(0.0) : tint * mix(open, 1.0, 0.45);
    key_light = key * lamp_share;
    place_in_cascades(corner);
#else
    light += key * open * tint;
#ifdef LAMPS
    light += lamps_on_matt(position, normal) * open * tint;
#endif
#endif
}
