// Comes before both shaders of a plugin's drawing.
#include "pass.glsl"

// From a place measured from the drawing's origin to gl_Position.
vec4 project(vec3 place) {
    return frame.view_projection * vec4(place - eye, 1.0);
}
