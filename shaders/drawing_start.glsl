// Comes before the fragment shader of a plugin's drawing, whose main is called by the one in drawing_end.glsl.
#include "drawing.glsl"
#include "fog.glsl"
#include "tone.glsl"

out vec4 color;

#define main pass_main
