// Centroid, or a multisampled edge would take light from beyond its quad.
VARYING vec3 texel;
centroid VARYING vec3 light;
// Not centroid: llvmpipe gets those wrong by a percent at edges, which lets the sky and shadow acne through.
VARYING float presence;
centroid VARYING vec4 haze;
#ifdef SHADOWS
centroid VARYING vec2 direct; // how much of the key light, and of lamps, the surface takes
flat VARYING float lift;
#endif
#if defined(SHADOWS) || defined(BLENDED)
VARYING vec3 position;
flat VARYING vec3 normal;
#endif
#ifdef BLENDED
VARYING vec3 water;           // whether it is a liquid, how much sky it sees, how much sun
flat VARYING vec3 flow;
#else
centroid VARYING vec4 submerged;  // the tint of the water over it; w: whether there is any
#endif

#ifdef FINE
const float GLOW = 2.6;
#else
const float GLOW = 1.7;
#endif
