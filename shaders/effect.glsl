// Comes before the fragment shader of a plugin's effect.
#include "pass.glsl"
#include "fog.glsl"

uniform sampler2D pass_colors;
uniform sampler2D pass_depths;

in vec2 uv;
out vec4 color;

// As it would be shown: sRGB, from 0 to 1.
vec3 scene_color(vec2 at) {
    return textureLod(pass_colors, at, 0.0).rgb;
}

// Metres along the view axis. The sky is many kilometres away.
float scene_depth(vec2 at) {
    return view_depth(textureLod(pass_depths, at, 0.0).r);
}

// Relative to the eye.
vec3 scene_position(vec2 at) {
    return pass_unproject(at, textureLod(pass_depths, at, 0.0).r);
}

// 0 nearby, rising to 1 where the edge of the world has faded into the sky. With far land, that is its edge.
float scene_fade(vec2 at) {
    vec2 edge = frame.far_land.x > 0.0 ? frame.far_land.zx : frame.fog.xy;
    float faded = smoothstep(edge.x, edge.y, length(scene_position(at).xz));
    return textureLod(pass_depths, at, 0.0).r < 1.0 ? faded * faded : 1.0;
}

// 0 nearby, rising to 1 where the chunks have faded, into far land or the sky.
float scene_far(vec2 at) {
    return 1.0 - edge_opacity_at(scene_position(at));
}
