#include "material.glsl"
#include "pbr.glsl"
#include "lamps.glsl"
#include "shadow.glsl"
#include "land_shadow.glsl"
#include "fog.glsl"
#include "tone.glsl"
#include "voxel_light.glsl"

// z is 0 for points and lines, which have no faces to be lit by.
uniform ivec4 draw;

#ifdef MAPS
uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform sampler2D specular_map;
uniform sampler2D specular_color_map;
uniform sampler2D transmission_map;
#define MAP(name, slot) slot_texel(name, slot, uvs)
#else
#define MAP(name, slot) vec4(1.0)
#endif

#ifdef BLENDED
// Only heights between these are drawn: a prop that crosses water is drawn once for each side.
uniform vec2 slab;
#endif

in vec3 position;
centroid in vec3 smooth_normal;
in vec4 tangent;
in vec4 uvs;
centroid in vec4 tint;
centroid in vec4 air_haze;
flat in vec4 color_override;
flat in vec4 emissive_override;
flat in vec2 far_copy;
out vec4 color;

vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

#ifdef MAPS
vec3 normal_mapped(vec3 normal, vec3 along_x, vec3 along_y) {
    vec3 bump = MAP(normal_map, 2).xyz * 2.0 - 1.0;
    bump.xy *= material.emissive.w;
    // With no tangents in the file, the frame comes from how the map's coordinates change (Schueler, 2013).
    vec2 uv = material.uv_rows[4].w > 0.5 ? uvs.zw : uvs.xy;
    mat2 turn = mat2(material.uv_rows[4].xy, material.uv_rows[5].xy);
    vec2 uv_x = dFdx(uv) * turn, uv_y = dFdy(uv) * turn;
    vec3 across_x = cross(along_y, normal), across_y = cross(normal, along_x);
    float mirrored = dot(along_x, across_x) < 0.0 ? -1.0 : 1.0;
    vec3 right = unit(across_x * uv_x.x + across_y * uv_y.x) * mirrored;
    vec3 up = -unit(across_x * uv_x.y + across_y * uv_y.y) * mirrored;
    if (dot(tangent.xyz, tangent.xyz) > 0.0) {
        right = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
        up = cross(normal, right) * tangent.w;
    }
    return material.flags.z == 1 ? unit(right * bump.x + up * bump.y + normal * bump.z) : normal;
}
#endif

Surface surface_of(vec3 base, vec3 normal, out float metallic) {
    vec4 roughness_texel = MAP(metallic_roughness_map, 1);
    float strength = material.specular.w * MAP(specular_map, 5).a;
    vec3 dielectric = min(material.optics.x * material.specular.rgb * MAP(specular_color_map, 6).rgb, 1.0) * strength;
    if (material.flags.y == 1) {
        metallic = 0.0;
        vec3 specular = material.specular.rgb * roughness_texel.rgb;
        float roughness = 1.0 - (1.0 - material.surface.y) * roughness_texel.a;
        return Surface(normal, base * (1.0 - max(max(specular.r, specular.g), specular.b)), specular, 1.0, roughness);
    }
    metallic = material.surface.x * roughness_texel.b;
    vec3 diffuse = base * (1.0 - metallic) * (1.0 - max(max(dielectric.r, dielectric.g), dielectric.b));
    float roughness = material.surface.y * roughness_texel.g;
    return Surface(normal, diffuse, mix(dielectric, base, metallic), mix(strength, 1.0, metallic), roughness);
}

// A solid prop hides its far copy until it fades. A blended one does not, so there the copy fades in.
float opacity_at_range() {
    float near = edge_opacity_at(position);
#ifdef BLENDED
    return mix(near, far_copy.y * (1.0 - near), far_copy.x);
#else
    return mix(near, far_copy.y, far_copy.x);
#endif
}

void main() {
    // Everything that needs derivatives comes before any branch or discard.
    vec4 base = base_texel(uvs);
    base.rgb *= tint.rgb * (color_override.r < 0.0 ? material.base_color.rgb : color_override.rgb);
    vec3 along_x = dFdx(position), along_y = dFdy(position);
    vec3 plane = unit(cross(unit(along_x), unit(along_y)));
    float side = gl_FrontFacing ? 1.0 : -1.0;
    bool has_normal = dot(smooth_normal, smooth_normal) > 1e-8;
    vec3 normal = has_normal ? unit(smooth_normal) : plane * side;
    vec3 shading_normal = normal;
#ifdef MAPS
    shading_normal = normal_mapped(normal, along_x, along_y);
#endif
    normal *= side;
    float metallic;
    Surface surface = surface_of(base.rgb, shading_normal * side, metallic);
    float occlusion = mix(1.0, MAP(occlusion_map, 3).r, material.surface.z);
    vec3 glow = material.emissive.rgb * MAP(emissive_map, 4).rgb;
    float clear = material.surface.w * MAP(transmission_map, 7).r * (1.0 - metallic);

    float alpha = coverage(base.a, tint.a, color_override.a, uvs);
    bool solid = alpha * (1.0 - clear) >= SOLID_ALPHA;
#if defined(MASKED)
    if (!solid) {
        discard;
    }
    alpha = 1.0;
#elif defined(BLENDED)
    if (solid || alpha <= 0.0 || position.y < slab.x || position.y >= slab.y) {
        discard;
    }
#else
    alpha = 1.0;
#endif

    vec3 view = unit(-position);
    vec2 levels = mix(voxel_light(position, normal, plane, vec2(1.0, 0.0)), vec2(1.0, 0.0), far_copy.x);
    float unshaded = land_shadow(position);
    vec3 diffuse_light = ambient_light(surface.normal, levels, unshaded) * occlusion;
    vec3 specular_light = ambient_specular(surface, view, levels) * occlusion;
    float key = max(dot(surface.normal, frame.key_direction.xyz), 0.0) * open_to_sky(levels.x);
    if (key > 0.0) {
        // Near the terminator a smooth surface's triangles face away from the light, and have no useful slope.
        bool sloped = draw.z == 1 && dot(plane, frame.key_direction.xyz) > 0.05;
        key *= key_shadow(position, normal, sloped ? plane : frame.key_direction.xyz) * unshaded;
        diffuse_light += frame.key_color.rgb * key;
        specular_light += frame.key_color.rgb * key * specular_brdf(surface, view, frame.key_direction.xyz);
    }
    vec3 lamp_plane = draw.z == 1 ? plane : normal;
#if defined(FINE) && defined(LAMPS)
    for (int bits = lamps_at(position); bits != 0;) {
        vec3 direction;
        vec3 light = next_lamp(bits, position, lamp_plane, direction);
        light *= max(dot(surface.normal, direction), 0.0);
        diffuse_light += light;
        specular_light += light * specular_brdf(surface, view, direction);
    }
#else
    // Lamps make no highlights here, so metals take them as if they were rough.
    vec3 lamp_lit = lamps_diffuse(position, surface.normal, lamp_plane);
    diffuse_light += lamp_lit;
    specular_light += lamp_lit * surface.reflectance;
#endif

    // Glass is alpha-blended: its opacity is what its colour and roughness would absorb. Its highlights are not dimmed.
    float transmitted = clear * min(min(base.r, base.g), base.b) * (0.92 - 0.6 * surface.roughness);
    transmitted = max(transmitted, clear * 0.25 * max(max(base.r, base.g), base.b));
    vec3 lit = surface.diffuse * diffuse_light * mix(1.0, 0.6 * (1.0 - transmitted), clear) + specular_light;
    bool unlit = emissive_override.w < 0.0 ? material.flags.x == 1 : emissive_override.w > 0.5;
    if (unlit || (draw.z == 0 && !has_normal)) {
        lit = base.rgb * (1.0 - transmitted);
        glow = vec3(0.0);
    }
    lit += emissive_override.r < 0.0 ? glow : emissive_override.rgb;
    vec4 haze = vec4(air_haze.rgb, frame.liquid.w > 0.0 ? liquid_fog_amount(-view, length(position)) : air_haze.a * levels.x);
    color = vec4(finish(mix(lit, haze.rgb * (1.0 - transmitted), haze.a)), 1.0 - transmitted) * alpha * opacity_at_range();
}
