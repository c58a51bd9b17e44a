"""Numbers that the renderer and its shaders must agree on. Each becomes a #define."""

INSTANCE_TEXELS = 6
"""A drawn primitive's record: three rows of its matrix, two of material overrides, and where its pose is."""
LIGHT_VOLUME = 256
"""Blocks along each side of the voxel light that props read. It is the least that OpenGL 3.3 promises."""
LIGHT_VOLUME_REACH = 110.0
"""Blocks from the eye within which that light is kept. Further props are lit as if under the open sky."""
SOLID_ALPHA = 0.99
"""Alpha at or above this hides what is behind it, and is drawn with the solid things."""
CAREFUL = 32
"""How many of the nearest blended primitives are sorted within themselves and against what they overlap."""
LAMP_MAP_SIZE = 512
LAMP_NEAR = 0.3
"""What is this close to a lamp casts no shadow from it, so a bulb or a lantern's frame does not put it out."""
SKY_SIDES = 12
