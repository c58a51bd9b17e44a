// What every plugin's shader is given. The names here, in effect.glsl and in drawing.glsl are public.
#include "frame.glsl"

uniform float time;
uniform vec2 resolution;
// Where the camera is. In a drawing, that is measured from its origin.
uniform vec3 eye;

// The light of the sky and of the sun or moon on a matt surface in the open.
vec3 daylight(vec3 normal) {
    vec3 ambient = mix(frame.ground_ambient.rgb, frame.sky_ambient.rgb, normal.y * 0.5 + 0.5);
    return ambient + frame.key_color.rgb * max(dot(normal, frame.key_direction.xyz), 0.0);
}

// From the eye to what is at a place on screen, from 0 to 1, with this value in the depth buffer.
vec3 pass_unproject(vec2 at, float depth) {
    vec3 forward = vec3(frame.view_projection[0][3], frame.view_projection[1][3], frame.view_projection[2][3]);
    vec3 ray = (frame.clip_to_ray * vec4(at * 2.0 - 1.0, 0.0, 1.0)).xyz;
    return ray * (view_depth(depth) / dot(ray, forward));
}
