layout(location = 0) in vec4 rectangle;  // x, y, width, height in pixels from the top left
layout(location = 1) in vec4 source;     // the same, in the atlas
layout(location = 2) in vec4 tint;
layout(location = 3) in float depth;     // only for what the world may hide

uniform vec2 screen_size;

out vec2 texel;
flat out vec4 ink;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 place = (rectangle.xy + rectangle.zw * corner) / screen_size;
    gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, depth, 1.0);
    texel = source.xy + source.zw * corner;
    ink = tint;
}
