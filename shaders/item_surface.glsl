#include "block_textures.glsl"

uniform sampler2DArray atlas;

// The layer is a block texture's, -1 for plain white, or from -2 down an icon's in the atlas.
vec4 item_surface(vec3 texel) {
    // From the middle of a texel, so that it is crisp under any filter.
    vec2 size = vec2(textureSize(block_textures, 0).xy);
    vec2 middle = (clamp(floor(texel.xy * size), vec2(0.0), size - 1.0) + 0.5) / size;
    vec4 block = block_color(textureGrad(block_textures, vec3(middle, texel.z), dFdx(texel.xy), dFdy(texel.xy)));
    vec4 icon = textureLod(atlas, vec3(texel.xy, -2.0 - texel.z), 0.0);
    return texel.z > -0.5 ? block : texel.z > -1.5 ? vec4(1.0) : vec4(pow(icon.rgb, vec3(2.2)), icon.a);
}
