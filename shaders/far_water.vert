// The water of a tile of columns.
#include "far_quad.glsl"
#include "fog.glsl"
#include "land_shadow.glsl"

out vec3 position;
out vec4 texel;  // in the atlas; z: opacity; w: the sun's share
out vec4 haze;
flat out vec4 cells;
flat out float dissolve;

void main() {
    FarCorner corner = unpack_far_corner(gl_VertexID);
    position = corner.middle + corner.offset - vec3(0.0, WATER_DROP, 0.0);
    // Near water is clear, so this shows through it wherever the ray goes on to a bed beyond the chunks.
    bool is_hidden = corner.range.y * (DEPTH_RANGE - corner.middle.y) < -corner.middle.y * ranges.y;
    gl_Position = is_hidden || corner.range.x > ranges.z ? vec4(0, 0, 0, 1) : far_clip(position);
    cells = corner.cells;
    texel = vec4(mix(cells.xy, cells.zw, step(0.0, corner.offset.xz)), far_opacity(position), land_shadow(position));
    haze = haze_at(position, 1.0);
    dissolve = corner.dissolve;
}
