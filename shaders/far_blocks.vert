// Far columns and boxes have no texture, so they are finished here, and a pixel only copies its colour.
#include "far_quad.glsl"
#include "fog.glsl"
#include "lighting.glsl"
#include "land_shadow.glsl"

out vec4 shaded;
#ifdef CUT
out vec2 inside;  // x and z, a step into the box
flat out float dissolve;
#endif

// Crowns differ a little, and darken downwards, or a forest would be one flat shape.
float crown_shade(FarCorner corner) {
    vec2 trunk = mod(floor(in_world(corner.middle).xz + 0.25), 64.0);
    return (0.96 + 0.3 * fract(dot(trunk, vec2(0.7548777, 0.5698403)))) * (corner.offset.y > 0.0 ? 1.12 : 0.8);
}

void main() {
    FarCorner corner = unpack_far_corner(gl_VertexID);
    bool is_crown = corner.kind == uint(LEAF_QUAD);
    vec3 place = corner.middle + corner.offset * (is_crown ? 1.0 - 0.6 * far_retreat(corner.middle.xz) : 1.0);
    float inner = corner.kind == uint(GROUND_QUAD) || ranges.w > 0.0 ? ranges.y : frame.fog.x;
    gl_Position = corner.range.y < inner || corner.range.x > ranges.z ? vec4(0, 0, 0, 1) : far_clip(place);

    float sunlit = land_shadow(place), facing = max(dot(corner.normal, frame.key_direction.xyz), 0.0);
    vec3 light = ambient_light(corner.normal, vec2(1.0, 0.0), sunlit) + frame.key_color.rgb * facing * sunlit;
    light = corner.kind == uint(GLOWING_QUAD) ? vec3(GLOW) : light * (is_crown ? crown_shade(corner) : 1.0);
    vec4 haze = haze_at(place, 1.0);
    shaded = far_color(mix(corner.color * light, haze.rgb, haze.a), far_opacity(place), 0.0);
#ifdef CUT
    inside = place.xz - 0.25 * corner.normal.xz;
    dissolve = corner.dissolve;
#endif
}
