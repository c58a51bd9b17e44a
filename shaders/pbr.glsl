// The metallic-roughness model of the glTF 2.0 specification, Appendix B.
#include "lighting.glsl"
#include "sky.glsl"

struct Surface {
    vec3 normal;
    vec3 diffuse;
    vec3 reflectance;  // head-on
    float grazing;     // reflectance edge-on
    float roughness;
};

// Trowbridge-Reitz distribution, height-correlated Smith visibility and Schlick's Fresnel. It is times pi,
// because lights are measured by how bright they make a white surface.
vec3 specular_brdf(Surface surface, vec3 view, vec3 light) {
    vec3 halfway = normalize(view + light + 1e-6);
    float n_v = max(dot(surface.normal, view), 1e-3), n_l = max(dot(surface.normal, light), 1e-3);
    float n_h = max(dot(surface.normal, halfway), 0.0);
    float alpha = max(surface.roughness * surface.roughness, 0.01), alpha2 = alpha * alpha;
    float spread = n_h * n_h * (alpha2 - 1.0) + 1.0;
    float visibility = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    float edge_on = pow(clamp(1.0 - dot(view, halfway), 0.0, 1.0), 5.0);
    return mix(surface.reflectance, vec3(surface.grazing), edge_on) * min(alpha2 / (spread * spread) * visibility, 60.0);
}

// The specular reflection of the environment: sky above, ground below, and block light. The response is an analytic fit
// to the split-sum table (Karis, 2014).
vec3 ambient_specular(Surface surface, vec3 view, vec2 levels) {
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge_on = min(fit.x * fit.x, exp2(-9.28 * max(dot(surface.normal, view), 0.0))) * fit.x + fit.y;
    vec2 response = vec2(-1.04, 1.04) * edge_on + fit.zw;
    // Light that bounces more than once between facets, or rough metal would be dull (Fdez-Aguera, 2019).
    vec3 scattered = 1.0 + surface.reflectance * (1.0 / (response.x + response.y) - 1.0);

    vec3 bounce = reflect(-view, surface.normal);
    float blur = 0.02 + surface.roughness;
    vec3 sky = mix(sky_color(bounce), frame.sky_ambient.rgb * 1.25, 0.35 + 0.65 * surface.roughness);
    vec3 ground = frame.ground_ambient.rgb * mix(0.9 + 0.45 * bounce.y, 1.0, surface.roughness);
    vec3 around = mix(ground, sky, smoothstep(-blur, blur, bounce.y)) * brightness(levels.x) + block_light(levels);
    return around * (surface.reflectance * response.x + surface.grazing * max(response.y, 0.0)) * scattered;
}
