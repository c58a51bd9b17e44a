uniform sampler2DArray block_textures;

// The texture holds the square root of each colour.
vec4 block_color(vec4 stored) {
    return vec4(stored.rgb * stored.rgb, stored.a);
}
