// A quad on the text side of each sign's board.
#include "lighting.glsl"
#include "land_shadow.glsl"
#include "fog.glsl"

uniform vec3 origin;  // what the middles count from, relative to the eye
uniform float text_range;

layout(location = 0) in vec3 middle;
layout(location = 1) in vec2 facing;  // x and z
layout(location = 2) in vec2 size;
layout(location = 3) in vec3 text;    // texels to a block, the layer, and the ink's brightness
layout(location = 4) in vec2 levels;

out vec2 place;  // in texels, from the middle of the layer
out vec3 position;
flat out vec3 normal;
flat out vec3 style;  // the layer, the ink, and the opacity
flat out vec3 ambient;
flat out vec3 key_light;
flat out vec4 haze;

// Blocks. With the depth bias, it keeps the text before the board from any angle.
const float LIFT = 0.002;

void main() {
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * size;
    vec3 centre = origin + middle;
    normal = vec3(facing.x, 0.0, facing.y);
    position = centre + normal * LIFT + vec3(facing.y * corner.x, corner.y, -facing.x * corner.x);
    gl_Position = frame.view_projection * vec4(position, 1.0);
    place = vec2(corner.x, -corner.y) * text.x;

    float opacity = (1.0 - smoothstep(0.75 * text_range, text_range, length(centre))) * edge_opacity_at(centre);
    style = vec3(text.yz, opacity);
    float unshaded = land_shadow(centre);
    ambient = ambient_light(normal, levels, unshaded);
    key_light = frame.key_color.rgb * max(dot(normal, frame.key_direction.xyz), 0.0) * open_to_sky(levels.x) * unshaded;
    haze = haze_at(centre, levels.x);
    if (opacity <= 0.0) {
        gl_Position = vec4(0, 0, 0, 1);
    }
}
