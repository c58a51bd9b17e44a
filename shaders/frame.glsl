// The per-frame uniforms of every pass. Positions are relative to the eye.
// Python reads the layout of each uniform block, so keep to vec4, ivec4 and mat4, one to a line.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 clip_to_ray;
    mat4 sky_rotation;   // from the world to the rotating sky, in which the sun is at +x
    ivec4 eye_block;     // x and z modulo WRAP
    ivec4 eye_cell;      // the same block, not wrapped
    vec4 eye_fraction;   // the eye's position in that block; w: game time in seconds
    vec4 screen;         // width, height, near plane, and the tangent of half the field of view
    vec4 sun;            // towards the sun; w: how dark the night is
    vec4 key_direction;  // towards the key light: the sun or the moon
    vec4 key_color;      // w: how far clouds hide its disc
    vec4 zenith;
    vec4 horizon;
    vec4 sun_glow;       // added to the sky around the sun
    vec4 sky_ambient;
    vec4 ground_ambient;
    vec4 cloud_light;
    vec4 cloud_shade;
    vec4 clouds;         // x and z of the eye in the cloud pattern, the layer's height above the eye, cover
    vec4 fog;            // where the edge of the world begins to fade, where it is gone, density of haze; w: 1 with no ground
    vec4 liquid;         // the colour of the liquid that the eye is in; w: its density, or 0
    vec4 liquid_top;     // x: how far above the eye that liquid ends
    vec4 cave;           // x: 1 with the eye in a cave, falling to 0 near its mouth; y: the most sky light in a cave;
                         // z: the share of ADDED_LIGHT that the brightness setting asks for
    vec4 follow;         // x: how near a third-person camera plants are flattened, or 0
    vec4 land_shadow;    // x and z of the centre of its maps; z: the blend to their newer heights; w: its strength
    vec4 land_shade;     // the share of the sky's light that is lost in that shadow
    vec4 far_land;       // x: where it ends, or 0 if none is drawn; y: 1 while the props out there are drawn;
                         // z: where it begins to fade
} frame;

// A world position, modulo WRAP, for patterns that must not move with the eye.
vec3 in_world(vec3 position) {
    return position + frame.eye_fraction.xyz + vec3(frame.eye_block.xyz);
}

// Distance along the view axis, from a depth buffer's value.
float view_depth(float depth) {
    return frame.screen.z / max(1.0 - depth, 1e-7);
}
