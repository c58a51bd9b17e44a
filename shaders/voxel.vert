#include "quad.glsl"
#include "lighting.glsl"
#include "fog.glsl"

out vec3 texel;
// Centroid, or a multisampled edge would take light from beyond its quad.
centroid out vec3 light;
centroid out vec4 haze;

void main() {
    Corner corner = unpack_corner(gl_VertexID, vec3(0.0));
    gl_Position = frame.view_projection * vec4(corner.position, 1.0);
    texel = corner.texel;

    float open = mix(0.36, 1.0, corner.openness);
    float key = max(dot(corner.normal, frame.key_direction.xyz), 0.0) * open_to_sky(corner.levels.x);
    light = (ambient_light(corner.normal, corner.levels) + frame.key_color.rgb * key) * open;
    if ((corner.flags & GLOWS) != 0u) {
        light = vec3(1.6);
    }
    haze = fog_at(corner.position, corner.levels.x);
}
