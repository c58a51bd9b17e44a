uniform sampler2D atlas;

in vec2 texel;
flat in vec4 ink;  // shows where there is no land
out vec4 color;

void main() {
    // Each texel is a sharp square, and only the pixel on an edge between two is a blend.
    vec2 edge = floor(texel + 0.5);
    vec2 place = edge + clamp((texel - edge) / fwidth(texel), -0.5, 0.5);
    vec4 land = textureLod(atlas, place / vec2(textureSize(atlas, 0)), 0.0);
    color = vec4(land.rgb + ink.rgb * (1.0 - land.a), 1.0);
}
