#include "prop_instance.glsl"

uniform mat4 caster_to_clip;

out vec4 uvs;
out float vertex_alpha;
flat out float opacity;

void main() {
    vec3 posed, normal, tangent;
    mat4x3 matrix = pose_vertex(posed, normal, tangent);
    gl_Position = caster_to_clip * vec4(matrix * vec4(posed, 1.0), 1.0);
    uvs = vec4(vertex_uv0, vertex_uv1);
    vertex_alpha = vertex_color.a;
    opacity = instance_field(3).a;
}
