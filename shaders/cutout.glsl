// The alpha test of a cut-out. A mipmap's alpha is the share of its texels that show, so a fixed cutoff would erase a
// distant fence or fill it in. Testing against a dither shows that share of the pixels (Wyman and McGuire, 2017).

// The least alpha that shows: cutoff close by, and the dither once the texture is minified. It takes derivatives.
float alpha_threshold(float cutoff, vec2 uv, vec2 size, float anisotropy, float seed) {
    vec2 across = abs(dFdx(uv)), down = abs(dFdy(uv));
    vec4 steps = vec4(across, down) * size.xyxy;
    vec2 texels = max(steps.xz, steps.yw);
    // At most the sampler's own minification, so the dither starts only once the first mipmap is in use.
    float minified = max(max(texels.x, texels.y) / anisotropy, min(texels.x, texels.y));
    // The dither lies on the surface, so it neither swims nor lines up with that of a surface behind. Its cells are
    // the power of two nearest to a pixel: the mask keeps only a float's exponent.
    vec2 cell = intBitsToFloat(floatBitsToInt(max(max(across, down), 1e-9) * 1.5) & 0x7F800000);
    float dither = fract(seed + dot(floor(uv / cell), vec2(0.7548777, 0.5698403)));  // R2 (Roberts, 2018).
    return mix(cutoff, 0.005 + 0.99 * dither, clamp(minified * 2.0 - 3.0, 0.0, 1.0));
}

// For a block's face. texel is as quad.glsl makes it.
float block_alpha_threshold(sampler2DArray map, vec3 texel) {
    return alpha_threshold(0.5, texel.xy, vec2(textureSize(map, 0).xy), 1.0, fract(texel.z) * 4.0);
}
