// A prop's vertex, posed and placed. render/props/kernels.py writes the records and the places.
#include "frame.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_tangent;
layout(location = 3) in vec2 vertex_uv0;
layout(location = 4) in vec2 vertex_uv1;
layout(location = 5) in vec4 vertex_color;
layout(location = 6) in vec4 vertex_joints;
layout(location = 7) in vec4 vertex_weights;

// A record for each primitive: three rows of its basis, with its joints' and its weights' places in the palette as the
// first two w; its colour override; and its emissive override.
uniform samplerBuffer instances;
// Two texels for each: the block that its origin is in, and the bits of its place in that block.
uniform isamplerBuffer instance_places;
// The primitives that this pass draws. The top byte is how far one has faded in the distance, out of 127.
uniform isamplerBuffer instance_rows;
// Three rows of each joint's matrix, and each morph weight, for every pose of the model.
uniform samplerBuffer palette;
// Each vertex's morph targets and its joints after the first four, as render/props/vertex_texels.py lays them out.
uniform samplerBuffer morphs;
// The first of instance_rows; the number of morph targets; whether it has faces; and twice the number of further
// sets of joints, plus 1 if tangents are morphed.
uniform ivec4 draw;

int instance_row() {
    return texelFetch(instance_rows, draw.x + gl_InstanceID).x & 0xFFFFFF;
}

float instance_opacity() {
    return 1.0 - float(texelFetch(instance_rows, draw.x + gl_InstanceID).x >> 24) / 127.0;
}

vec4 instance_field(int field) {
    return texelFetch(instances, instance_row() * INSTANCE_TEXELS + field);
}

// Relative to the eye. Whole blocks are subtracted as integers, so nothing is lost far from the world's origin.
vec3 instance_origin() {
    ivec3 blocks = texelFetch(instance_places, 2 * instance_row()).xyz - frame.eye_cell.xyz;
    vec3 fraction = intBitsToFloat(texelFetch(instance_places, 2 * instance_row() + 1).xyz);
    return vec3(blocks) + (fraction - frame.eye_fraction.xyz);
}

// Applies the morph targets. Returns the matrix, skin included, to the world relative to the eye.
mat4x3 pose_vertex(out vec3 position, out vec3 normal, out vec3 tangent) {
    mat3x4 rows = mat3x4(instance_field(0), instance_field(1), instance_field(2));
    ivec2 pose = ivec2(rows[0].w, rows[1].w);
    position = vertex_position;
    normal = vertex_normal;
    tangent = vertex_tangent.xyz;
    int target_texels = 2 + (draw.w & 1), joint_texels = draw.w & ~1;
    int first = gl_VertexID * (draw.y * target_texels + joint_texels);
    for (int target = 0; target < draw.y; target++) {
        float weight = texelFetch(palette, pose.y + target).x;
        int texel = first + target * target_texels;
        position += weight * texelFetch(morphs, texel).xyz;
        normal += weight * texelFetch(morphs, texel + 1).xyz;
        if (target_texels == 3) {
            tangent += weight * texelFetch(morphs, texel + 2).xyz;
        }
    }
    mat4x3 matrix = transpose(rows);
    matrix[3] = instance_origin();
    if (pose.x < 0) {
        return matrix;
    }
    mat3x4 skin = mat3x4(0.0);
    vec4 joints = vertex_joints, weights = vertex_weights;
    // One loop for all sets, since a software renderer would go round a second one even when it is empty.
    for (int texel = 0; texel <= joint_texels; texel += 2) {
        for (int slot = 0; slot < 4; slot++) {
            int row = pose.x + 3 * int(joints[slot]);
            skin += weights[slot] * mat3x4(texelFetch(palette, row), texelFetch(palette, row + 1), texelFetch(palette, row + 2));
        }
        if (texel < joint_texels) {
            joints = texelFetch(morphs, first + draw.y * target_texels + texel);
            weights = texelFetch(morphs, first + draw.y * target_texels + texel + 1);
        }
    }
    return matrix * mat4(transpose(skin));
}
