// Props, into a lamp's map. The frame's eye is at the lamp.
#include "prop_instance.glsl"

uniform mat4 caster_to_clip;

out vec4 uvs;
out float vertex_alpha;
out float beyond_fixture;  // 0 all over a triangle that lies wholly beside the lamp
flat out float handedness;

void main() {
    vec3 posed, normal, tangent;
    mat4x3 matrix = pose_vertex(posed, normal, tangent);
    vec3 position = matrix * vec4(posed, 1.0);
    gl_Position = caster_to_clip * vec4(position, 1.0);
    uvs = vec4(vertex_uv0, vertex_uv1);
    vertex_alpha = vertex_color.a;
    beyond_fixture = float(length(position) > FIXTURE_RADIUS);
    handedness = determinant(mat3(matrix));
}
