"""Numbers that the renderer and its shaders must agree on. Each becomes a #define."""

INSTANCE_TEXELS = 5
"""In a primitive's record, which prop_instance.glsl describes."""
LIGHT_VOLUME = 256
"""Blocks along each side of the 3D texture of voxel light. It is the largest that OpenGL 3.3 guarantees."""
LIGHT_VOLUME_REACH = 110.0
"""Blocks from the eye within which that texture is valid. Further props get full sky light."""
SOLID_ALPHA = 0.99
"""Alpha at or above this is drawn in the opaque pass."""
MAX_SORTED_PRIMITIVES = 32
"""How many of the nearest blended primitives are sorted by triangle, and against the quads that they overlap."""
SKY_SIDES = 12
"""Sides of each of the two cones that the sky is drawn on."""
