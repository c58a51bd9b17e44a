// The vertex shader does all that it can, since a software renderer reads a uniform afresh for every pixel.
VARYING vec3 texel;
// Centroid, or a multisampled edge would take light from beyond its quad.
centroid VARYING vec3 light;
centroid VARYING vec4 haze;
// Not centroid: llvmpipe gets those wrong by a percent at edges, which lets the sky and shadow acne through.
VARYING vec2 edge_opacity;        // for its colour, and for its alpha
VARYING vec3 position;
flat VARYING vec3 normal;
#if defined(SHADOWS) || defined(LAMPS)
centroid VARYING vec3 lamp_share;
#endif
#ifdef SHADOWS
centroid VARYING vec3 key_light;
// A Receiver in the quad's own cascade, and one in the next.
VARYING vec4 own_point;           // w: how far this cascade has faded into the next
VARYING vec3 next_point;
flat VARYING vec4 slopes;
flat VARYING vec4 cascade;        // its number, how many come after it, its width and the next one's
#endif
#ifdef CROSSED
// A wall crosses the quad, so its light is looked up by the pixel. Then `light` is the share of that which it takes.
VARYING vec3 corner_levels;       // z: land_shadow
centroid VARYING vec3 open_key_light;
#endif
#ifdef BLENDED
VARYING vec3 water;               // whether it is a liquid, how much sky it sees, how much sun
flat VARYING vec3 flow;
#else
flat VARYING float submerged;
#endif
