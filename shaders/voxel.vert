#include "quad.glsl"
#include "lighting.glsl"
#include "fog.glsl"
#ifndef SHADOWS
#include "lamps.glsl"
#endif
#define VARYING out
#include "voxel_varyings.glsl"

void main() {
    Corner corner = unpack_corner(gl_VertexID, vec3(0.0));
    gl_Position = frame.view_projection * vec4(corner.position, 1.0);
    texel = corner.texel;

    float open = mix(0.36, 1.0, corner.openness);
    bool glows = (corner.flags & GLOWS) != 0u;
    float sunlit = open_to_sky(corner.levels.x);
    float key = glows ? 0.0 : max(dot(corner.normal, frame.key_direction.xyz), 0.0) * sunlit;
    light = glows ? vec3(GLOW) : ambient_light(corner.normal, corner.levels) * open;
    presence = presence_at(corner.position);
#ifdef SHADOWS
    direct = vec2(key, glows ? 0.0 : 1.0) * mix(open, 1.0, 0.45);
    // A plant is lit as the ground is, but is too thin to say where its own shadow falls.
    lift = corner.plant ? 0.55 : 0.0;
#else
    light.rgb += (frame.key_color.rgb * key + lamps_on_matt(corner.position, corner.normal)) * open;
#endif
#if defined(SHADOWS) || defined(BLENDED)
    position = corner.position;
    normal = corner.normal;
#endif
#ifdef BLENDED
    water = vec3((corner.flags & LIQUID) != 0u, brightness(corner.levels.x), sunlit);
    flow = corner.flow;
#endif
#ifndef BLENDED
    submerged = (corner.flags & (LIQUID | GLOWS)) == LIQUID ? vec4(water_tint(corner.levels.x), 1.0) : vec4(1, 1, 1, 0);
#ifndef SHADOWS
    light.rgb *= submerged.rgb;
#endif
#endif
    haze = haze_at(corner.position, corner.levels.x);
}
