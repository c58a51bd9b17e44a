"""Sizes, directions and bit layouts. Python, the kernels and the shaders all read them from here."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

Key: TypeAlias = tuple[int, int]
"""A chunk's x and z."""

SIZE = 16
SECTIONS = 16
"""Sub-chunks in a chunk."""
HEIGHT = SIZE * SECTIONS
VOLUME = SIZE**3
PADDED = SIZE + 2
PADDED_PLANE = PADDED * PADDED
PADDED_VOLUME = PADDED**3
OVERHANG = 0.5
"""How far above its cell a block's collision box may reach, as a fence's does."""
MAX_RADIUS = 64
AIR = 0
MAX_LIGHT = 15
OPEN_SKY = MAX_LIGHT << 4
"""A cell's light is sky light << 4 | block light."""
DEEP_LIGHT = 8
"""Sky light that goes straight down through water fades no further than this, so no open seabed is black."""
CAVE_LIGHT = 5
"""The most sky light that a cave has."""

NEIGHBOURS = tuple((dx, dz) for dz in (-1, 0, 1) for dx in (-1, 0, 1))
"""The order in which kernels take a chunk and the eight around it."""

# Faces. face ^ 1 is the opposite one, and face >> 1 the axis. The last two are a plant's diagonals.
WEST, EAST, DOWN, UP, NORTH, SOUTH, DIAGONAL_A, DIAGONAL_B = range(8)
ALL_FACES = 0b111111
NORMALS = ((-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 1), (1, 0, 1))
RIGHTS = ((0, 0, 1), (0, 0, -1), (1, 0, 0), (1, 0, 0), (-1, 0, 0), (1, 0, 0), (1, 0, 1), (1, 0, -1))
UPS = ((0, 1, 0), (0, 1, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, 1, 0), (0, 1, 0), (0, 1, 0))
"""With RIGHTS, a face's u and v as seen from outside."""
STEPS = np.array(NORMALS[:6]) @ (1, PADDED_PLANE, PADDED)
"""From a cell of a padded sub-chunk to its neighbour on each side."""

# A mesh's quads are stored in these groups, so that a pass can take the ones that it needs.
GROUP_OPAQUE = 0  # six groups, by face
GROUP_MASKED = 6  # six groups, by face
GROUP_PLANTS = 12
GROUP_INNER = 13  # between two leaf blocks
GROUP_BLENDED = 14
GROUPS = 15
MAX_BLOCK_FACES = 48
MAX_QUADS = VOLUME * MAX_BLOCK_FACES
PLANT_RANGE = 96
"""Blocks from the camera within which plants are drawn."""

# A quad is 16 bytes: four 32-bit words. All quads share one buffer, which the vertex shader reads by gl_VertexID.
# Word 0 is its block, with x and z modulo WRAP. The shader takes the copy nearest to the camera, so a pass is one
# multi-draw with no data per draw, and precision is the same everywhere in the world.
WRAP = 4096
Z_SHIFT = 12
Y_SHIFT = 24
# Word 1 is sky light and word 2 block light: 6 bits a corner, in quarter levels, anticlockwise from (0, 0).
CORNER_BITS = 6
# The rest of word 1 is 2 bits a corner of ambient occlusion, where 3 is unoccluded.
AO_SHIFT = 24
# The rest of word 2:
FACE_SHIFT = 24
TURNED = 1 << 27  # the texture lies on its side
TWO_SIDED = 1 << 28
GLOWS = 1 << 29
FLIPPED = 1 << 30  # split along the other diagonal
LIQUID = 1 << 31  # a blended or glowing quad is a liquid's surface; any other lies in water
# Word 3 is the rectangle in sixteenths (the far edges less one), its depth below the face, and its texture.
U0_SHIFT = 0
U1_SHIFT = 4
V0_SHIFT = 8
V1_SHIFT = 12
INSET_SHIFT = 16
# If this bit is set, the rectangle is whole, and its four fields are how far a liquid's corners lie below the top.
SLOPED_SHIFT = 20
LAYER_SHIFT = 21
MAX_LAYERS = 1 << (32 - LAYER_SHIFT)


def chunks_touching(low: Sequence[int], high: Sequence[int], margin: int = 0) -> Iterator[Key]:
    """The chunks that a box of cells, inclusive, touches once it is grown by margin blocks."""
    xs = range(low[0] - margin >> 4, (high[0] + margin >> 4) + 1)
    return itertools.product(xs, range(low[2] - margin >> 4, (high[2] + margin >> 4) + 1))
