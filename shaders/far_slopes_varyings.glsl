// Without SHADOWS, that is at the lowest quality, each vertex is lit and not each pixel.
#if defined(SHADOWS) || defined(CUT)
VARYING vec3 position;
#endif
VARYING vec4 texel;  // in the atlas; z: the height in cells; w: opacity
#ifdef SHADOWS
VARYING vec4 haze;
flat VARYING vec2 corner;  // the tile's, in the atlas
#else
// The light on each face, by its share of the pixel; and the haze. The water's colour includes its haze.
VARYING vec3 top_light;
VARYING vec3 side_light;
VARYING vec3 air;
VARYING vec3 water;
#endif
#ifdef CUT
flat VARYING float dissolve;
#endif
