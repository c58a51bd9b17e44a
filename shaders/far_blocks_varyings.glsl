#if defined(CUT) || defined(WATER)
VARYING vec3 position;
#endif
VARYING vec3 texel;  // in the atlas; z: opacity. A box, which has its colour in its light, reads a white texel
#ifdef FINE
flat VARYING vec4 texels;  // the least and the most, since a pixel's middle may lie outside the quad
#endif
#ifdef WATER
VARYING vec2 light;  // the sun's share, and what the haze leaves
#else
VARYING vec3 light;
#endif
VARYING vec3 air;
#ifdef CUT
flat VARYING vec3 cut;  // a step into the box along x and z, and the tile's dissolve
#endif
