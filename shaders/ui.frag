uniform sampler2D atlas;

in vec2 texel;
flat in vec4 ink;
out vec4 color;

void main() {
    color = texelFetch(atlas, ivec2(texel), 0) * ink;
    color.rgb *= color.a;
}
