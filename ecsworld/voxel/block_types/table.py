"""Block states as the flat arrays that kernels read."""

from typing import NamedTuple

from ecsworld.maths import Array

# The low six bits of both light_flags and mesh_flags are the closed sides. Above them, in light_flags:
DIMS_SKY = 1 << 6  # full sky light does not pass straight down through it
CLEAR_LIQUID = 1 << 7
# And in mesh_flags:
CASTS_AO = 1 << 6  # it darkens the corners beside it
SEALED = 1 << 7  # every side is closed
CUBE = 1 << 8  # an opaque cube
FOLIAGE = 1 << 9  # a cube of leaves
CUSTOM_SHAPE = 1 << 10  # any other block with faces: meshed one at a time, from its list of faces
CULLS_SAME = 1 << 11  # it has no face where it touches a block of its own type
FLUID = 1 << 12
SOURCE = 1 << 13
TINTS = 1 << 14  # a liquid that colours the faces in it as water does

# What cube_words holds for a side: the fixed bits of a quad's words 2 and 3, and of word 3 where it is on a slope.
FLAGS, RECTANGLE, ON_SLOPE = range(3)
SIDE_WORDS = 3
CUBE_WORDS = 6 * SIDE_WORDS


class BlockTable(NamedTuple):
    """All but the last three are indexed by block id."""

    light_flags: Array
    mesh_flags: Array
    emission: Array
    type_ids: Array
    """A number that all states of one block type share. A sea plant has that of water."""
    heights: Array
    """Sixteenths of its block that a liquid fills."""
    first_face: Array
    """A block's faces run from here to the next block's first."""
    face_groups: Array
    face_words: Array
    """The fixed bits of a quad's words 2 and 3."""
    cube_words: Array
    """The same, flat, by block and side."""
