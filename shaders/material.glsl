// A glTF material. The slots are in the order of gltf/model.py's TEXTURE_SLOTS.
#include "cutout.glsl"

layout(std140) uniform Material {
    vec4 base_color;
    vec4 emissive;        // w: the normal map's scale
    vec4 surface;         // metallic, roughness, occlusion strength, transmission
    vec4 specular;        // colour; w: strength
    vec4 optics;          // reflectance head-on, alpha cutoff, whether alpha blends, the anisotropy of a dithered cut-out or 0
    ivec4 flags;          // unlit, specular-glossiness, has a normal map, base colour is premultiplied
    vec4 uv_rows[16];     // two a slot; the first's w is the UV set
} material;

uniform sampler2D base_color_map;

vec2 slot_uv(int slot, vec4 uvs) {
    vec4 first = material.uv_rows[slot * 2];
    vec3 uv = vec3(first.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
    return vec2(dot(first.xyz, uv), dot(material.uv_rows[slot * 2 + 1].xyz, uv));
}

vec4 slot_texel(sampler2D map, int slot, vec4 uvs) {
    return texture(map, slot_uv(slot, uvs));
}

// With straight alpha.
vec4 base_texel(vec4 uvs) {
    vec4 texel = slot_texel(base_color_map, 0, uvs);
#if defined(MASKED) || defined(BLENDED)
    texel.rgb = material.flags.w == 1 ? min(texel.rgb / max(texel.a, 1e-4), 1.0) : texel.rgb;
#endif
    return texel;
}

// Whether the texture's alpha, times a factor, reaches a cutoff. It takes derivatives.
bool passes_cutoff(float alpha, float factor, float cutoff, vec4 uvs) {
    float own = cutoff / max(factor, 1e-9), anisotropy = material.optics.w;
    vec2 size = vec2(textureSize(base_color_map, 0));
    float dithered = alpha_threshold(own, slot_uv(0, uvs), size, max(anisotropy, 1.0), 0.5);
    // The margin keeps a solid texel at a cutoff of 1, which filtering may leave a hair below it.
    return factor >= cutoff && alpha + 1e-5 >= (anisotropy > 0.0 ? dithered : own);
}

// From the alpha of the texture and the vertex, and an override that is negative if there is none.
// Returns 0 where the surface is cut away. It takes derivatives.
float coverage(float alpha, float vertex_alpha, float opacity, vec4 uvs) {
    bool shows = passes_cutoff(alpha, vertex_alpha * material.base_color.a, material.optics.y, uvs);
    if (material.optics.z > 0.5) {
        return alpha * vertex_alpha * (opacity < 0.0 ? material.base_color.a : opacity);
    }
    return !shows ? 0.0 : opacity < 0.0 ? 1.0 : opacity;
}
