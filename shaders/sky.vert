// One of two cones that meet at the horizon. They lie just inside where the world begins to fade, so the depth
// test skips every pixel with something nearer.
#include "sampling.glsl"
#define VARYING out
#include "sky_varyings.glsl"

// 1 for the cone overhead, -1 for the one below.
uniform float pole;

void copy_frame() {
    copy.eye_fraction = frame.eye_fraction;
    copy.screen = frame.screen;
    copy.sun = frame.sun;
    copy.key_direction = frame.key_direction;
    copy.zenith = frame.zenith;
    copy.horizon = frame.horizon;
    copy.sun_glow = frame.sun_glow;
    copy.cloud_light = frame.cloud_light;
    copy.cloud_shade = frame.cloud_shade;
    copy.clouds = frame.clouds;
    copy.fog = frame.fog;
    copy.liquid = frame.liquid;
    copy.liquid_top = frame.liquid_top;
}

void main() {
    int corner = gl_VertexID % 3, side = (gl_VertexID / 3 + corner) % SKY_SIDES;
    vec2 radial = unit_circle(float(side) / float(SKY_SIDES));
    // The rims overlap, just below where a setting sun vanishes.
    ray = corner == 2 ? vec3(0.0, 8.0 * pole, 0.0) : vec3(radial.x, -0.02 - 0.005 * pole, radial.y);
    gl_Position = frame.view_projection * vec4(ray * frame.fog.x, 1.0);
    rotated_ray = mat3(frame.sky_rotation) * ray;
    copy_frame();
}
