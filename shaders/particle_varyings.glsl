VARYING vec3 texel;  // for a chip: u, v, layer. For a puff: -1..1 across it, and its progress through life
flat VARYING vec4 ambient;  // reflected ambient and lamp light; w: opacity
flat VARYING vec4 emission;   // w: the random seed
flat VARYING vec4 haze;
flat VARYING vec3 key_light;  // reflected light of the sun or moon
#ifdef SOFT
flat VARYING vec3 to_key_light;  // in the puff's own axes
#else
flat VARYING vec3 spot;  // its centre, where the shadow map is sampled
#endif
