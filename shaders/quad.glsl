// Unpacks a corner of a voxel quad. The layout's constants come from voxel/layout.py.
#include "frame.glsl"

uniform usamplerBuffer quads;
#ifdef MOVED
uniform ivec3 moved_by;  // blocks, with x and z modulo WRAP
#endif

struct Corner {
    vec3 position;
    vec3 middle;     // of the block's face, the same for all four corners
    vec3 normal;
    vec3 texel;      // u, v, layer. The layer's fraction, which sampling rounds away, seeds cutout.glsl's dither
    vec2 levels;     // sky and block light, 0..1
    float openness;  // ambient occlusion: 0 in a tight corner, 1 in the open
    vec3 flow;       // which way a liquid runs over the face, if it does; down a side, as long as that is tall
    vec2 random;     // two numbers in 0..1, hashed from the block's position
    uint flags;
    bool plant;
};

// The axes are worked out, not looked up: a software renderer is slow to index an array.
void face_axes(uint face, out vec3 normal, out vec3 right, out vec3 up) {
    float way = float(face & 1u) * 2.0 - 1.0;
    uint axis = face >> 1;
    normal = axis == 0u ? vec3(way, 0, 0) : axis == 1u ? vec3(0, way, 0) : axis == 2u ? vec3(0, 0, way) : vec3(way, 0, 1);
    up = axis == 1u ? vec3(0, 0, -way) : vec3(0, 1, 0);
    right = cross(up, normal);
}

// A box's corner may lie inside the block's face, so the four corner values are interpolated.
float between_corners(uint word, int bits, vec4 weights) {
    uvec4 values = uvec4(word) >> (uvec4(0, 1, 2, 3) * uint(bits)) & ((1u << bits) - 1u);
    return dot(vec4(values), weights);
}

// Two-sided quads turn their front to the eye.
Corner unpack_corner(int vertex) {
    uvec4 quad = texelFetch(quads, vertex >> 2);
    Corner corner;
    corner.flags = quad.z;
    uint face = quad.z >> FACE_SHIFT & 7u;
    corner.plant = face >= uint(DIAGONAL_A);
    vec3 right, up;
    face_axes(face, corner.normal, right, up);

    ivec3 block = ivec3(uvec3(quad.x, quad.x >> Y_SHIFT, quad.x >> Z_SHIFT)) - frame.eye_block.xyz;
#ifdef MOVED
    block += moved_by;
#endif
    block.xz = ((block.xz + WRAP / 2) & (WRAP - 1)) - WRAP / 2;
    vec3 middle = vec3(block) + 0.5 + corner.normal * (0.5 - float(quad.w >> INSET_SHIFT & 15u) / 16.0);
    // Plants are shifted by x and z alone, so that a stalk of kelp is in one piece.
    uint place = corner.plant ? quad.x & (1u << Y_SHIFT) - 1u : quad.x;
    uvec2 random = place * uvec2(2654435761u, 2246822519u);
    corner.random = vec2((random ^ random << 13) >> 28) / 16.0;
    if (corner.plant) {
        middle.xz += (corner.random * 16.0 - 7.5) / 48.0;
        right *= 0.84;
    }

    corner.middle = middle - frame.eye_fraction.xyz;
    float behind = dot(corner.normal, corner.middle);
    bool sloped = (quad.w >> SLOPED_SHIFT & 1u) != 0u;
    corner.flow = vec3(0.0);
    if (sloped) {
        vec4 drops = vec4(uvec4(quad.w) >> uvec4(0, 4, 8, 12) & 15u) / 16.0;
        vec3 downhill = 0.5 * (right * dot(drops, vec4(-1, 1, 1, -1)) + up * dot(drops, vec4(-1, -1, 1, 1)));
        corner.flow = up.y == 0.0 ? downhill : -up * (1.0 - 0.5 * (drops.z + drops.w));
        behind += dot(downhill, corner.middle) - dot(drops, vec4(0.25));  // Only a top is two-sided.
    }

    int number = vertex & 3;
    if ((quad.z & TWO_SIDED) != 0u && behind > 0.0) {
        number = -number;
        corner.normal = -corner.normal;
    }
    number = (number + int((quad.z & FLIPPED) != 0u)) & 3;
    bool far_u = number == 1 || number == 2, far_v = number >= 2;
    vec2 uv = vec2(
        float((quad.w >> (far_u ? U1_SHIFT : U0_SHIFT) & 15u) + uint(far_u)),
        float((quad.w >> (far_v ? V1_SHIFT : V0_SHIFT) & 15u) + uint(far_v))
    ) / 16.0;
    if (sloped) {
        float drop = float(quad.w >> number * 4 & 15u) / 16.0;
        uv = vec2(far_u, far_v);
        if (up.y == 0.0) {
            middle.y -= drop;
        } else {
            uv.y *= 1.0 - drop;
        }
    }

    // All but the last term are exact in float32, so quads that share a corner agree on it to the bit.
    corner.position = middle + right * (uv.x - 0.5) + up * (uv.y - 0.5);
    corner.position -= frame.eye_fraction.xyz;
    corner.texel = vec3((quad.z & TURNED) != 0u ? uv.yx : vec2(uv.x, 1.0 - uv.y), quad.w >> LAYER_SHIFT);
    corner.texel.z += 0.25 * fract(dot(corner.random, vec2(1.0, 1.0 / 16.0)) + float(face) * 0.381966);

    vec4 weights = vec4(1.0 - uv.x, uv.x, uv.x, 1.0 - uv.x) * vec4(1.0 - uv.y, 1.0 - uv.y, uv.y, uv.y);
    corner.levels = vec2(between_corners(quad.y, CORNER_BITS, weights), between_corners(quad.z, CORNER_BITS, weights));
    corner.levels /= float(4 * MAX_LIGHT);
    corner.openness = between_corners(quad.y >> AO_SHIFT, 2, weights) / 3.0;
    if (corner.plant) {
        // Plants sink into the ground before they stop being drawn, and are lit as the ground is.
        corner.position.y -= uv.y * smoothstep(0.7 * PLANT_RANGE, float(PLANT_RANGE), length(corner.position));
        corner.normal = vec3(0, 1, 0);
    }
    return corner;
}
