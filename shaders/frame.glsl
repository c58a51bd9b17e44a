// What every pass knows about the frame. Positions are relative to the eye.
// Python reads this layout, so keep to vec4, ivec4 and mat4, one to a line.
layout(std140, row_major) uniform Frame {
    mat4 view_projection;
    mat4 clip_to_ray;
    ivec4 eye_block;     // x and z modulo WRAP
    vec4 eye_fraction;   // the eye's place in that block; w: game time in seconds
    vec4 screen;         // width, height
    vec4 sun;            // towards the sun
    vec4 key_direction;  // towards whichever of sun and moon lights the world
    vec4 key_color;
    vec4 zenith;
    vec4 horizon;
    vec4 sun_glow;       // added to the sky around the sun
    vec4 sky_ambient;
    vec4 ground_ambient;
    vec4 fog;            // where it begins, where it is total, density of haze
    vec4 liquid;         // the colour of the liquid that the eye is in; w: its density, or 0
} frame;
