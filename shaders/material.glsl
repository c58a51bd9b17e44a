// A glTF material. The slots are in the order of gltf/model.py's TEXTURE_SLOTS.
layout(std140) uniform Material {
    vec4 base_color;
    vec4 emissive;        // w: the normal map's scale
    vec4 surface;         // metallic, roughness, occlusion strength, transmission
    vec4 specular;        // colour; w: strength
    vec4 optics;          // reflectance head-on, alpha cutoff, whether alpha blends
    ivec4 switches;       // unlit, specular-glossiness, has a normal map
    vec4 uv_rows[16];     // two a slot; the first's w is the UV set
} material;

uniform sampler2D base_color_map;

vec4 slot_texel(sampler2D map, int slot, vec4 uvs) {
    vec4 first = material.uv_rows[slot * 2];
    vec3 uv = vec3(first.w > 0.5 ? uvs.zw : uvs.xy, 1.0);
    return texture(map, vec2(dot(first.xyz, uv), dot(material.uv_rows[slot * 2 + 1].xyz, uv)));
}

// From the alpha of the texture and vertex, and an override that is negative if there is none.
// Returns 0 where the surface is cut away.
float coverage(float alpha, float opacity) {
    if (material.optics.z > 0.5) {
        return alpha * (opacity < 0.0 ? material.base_color.a : opacity);
    }
    return alpha * material.base_color.a < material.optics.y ? 0.0 : opacity < 0.0 ? 1.0 : opacity;
}
