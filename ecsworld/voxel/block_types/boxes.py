"""The boxes that a block is made of."""

from typing import NamedTuple, TypeAlias

from ecsworld.maths import Cell
from ecsworld.voxel.layout import SIZE

Extent: TypeAlias = tuple[Cell, Cell]
"""A low and a high corner, in sixteenths of a block."""

OWN_TEXTURES = tuple(range(6))
MIRRORED = 6
"""Added to the number of one of a block's textures, to flip it left to right."""
MIRRORED_SUFFIX = "|mirrored"
"""What the name of that flipped texture ends in."""


class Box(NamedTuple):
    low: Cell
    high: Cell
    """In sixteenths of a block."""
    textures: tuple[str | int | None, ...] = OWN_TEXTURES
    """By face: a texture's name, the number of one of the block's own, or None for no face."""
    glow: bool | None = None
    """None glows if the block gives light."""


class Form(NamedTuple):
    """What one state of a shape looks like, facing north."""

    boxes: tuple[Box, ...]
    outline: tuple[Extent, ...] | None = None
    """What rays hit. None is the boxes."""
    collision: tuple[Extent, ...] | None = None
    """What bodies hit. None is the outline."""
    support: Cell | None = None
    """The direction of the block that holds it."""
    other_cell: Cell | None = None
    """The direction of its other half."""


CUBE_BOX = Box((0, 0, 0), (SIZE, SIZE, SIZE))
