VARYING vec3 texel;       // a chip's u, v and layer; across a puff, -1..1, and its progress through life
flat VARYING vec4 paint;  // what it reflects of the light from all round; w: its opacity
flat VARYING vec4 fire;   // the light that it gives; w: its luck
flat VARYING vec4 haze;
#ifdef SOFT
flat VARYING vec3 sunlit;   // what it reflects of the sun or moon
flat VARYING vec3 sunward;  // the way to that light, in the puff's own axes
#endif
