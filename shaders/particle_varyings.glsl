VARYING vec3 texel;       // a chip's u, v and layer; across a puff, -1..1, and its progress through life
flat VARYING vec4 paint;  // what it reflects of the light from all round; w: its opacity
flat VARYING vec4 fire;   // the light that it gives; w: its luck
flat VARYING vec4 haze;
flat VARYING vec3 sunlit;  // what it reflects of the sun or moon
#ifdef SOFT
flat VARYING vec3 sunward;  // the way to that light, in the puff's own axes
#else
flat VARYING vec3 spot;  // its middle, where it is in shadow or not
#endif
