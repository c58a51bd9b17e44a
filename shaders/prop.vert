#include "prop_instance.glsl"
#include "fog.glsl"

// The depth pass and the colour pass must agree to the bit.
invariant gl_Position;

out vec3 position;
centroid out vec3 smooth_normal;
out vec4 tangent;
out vec4 uvs;
centroid out vec4 tint;
centroid out vec4 air_haze;
flat out vec4 color_override;     // colour and opacity; negative for no override
flat out vec4 emissive_override;  // emission and unlit; the same
flat out vec2 far_copy;           // for the copy that is drawn with the far land: 1, and its opacity

void main() {
    vec3 posed, normal, posed_tangent;
    mat4x3 matrix = pose_vertex(posed, normal, posed_tangent);
    position = matrix * vec4(posed, 1.0);
    gl_Position = frame.view_projection * vec4(position, 1.0);
    gl_PointSize = max(frame.screen.y / 240.0, 2.0);

    // The cofactors turn normals as the inverse transpose does, but exist for a flattened matrix too.
    mat3 axes = mat3(matrix) / max(length(matrix[0]) + length(matrix[1]) + length(matrix[2]), 1e-18);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    smooth_normal = cofactors * normal * handedness;
    smooth_normal /= max(length(smooth_normal), 1e-18);
    tangent = vec4(axes * posed_tangent, vertex_tangent.w * handedness);
    uvs = vec4(vertex_uv0, vertex_uv1);
    tint = vertex_color;
    air_haze = haze_at(position, 1.0);
    color_override = instance_field(3);
    emissive_override = instance_field(4);
    far_copy = vec2(frame.far_land.y, instance_opacity());
}
