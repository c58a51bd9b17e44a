"""The values of a block's `shape`, and what each implies. The package's docstring says how to add one."""

from dataclasses import dataclass

from ecsworld.maths import Cell
from ecsworld.voxel.layout import SIZE


@dataclass(frozen=True, slots=True)
class BlockShape:
    boxes: tuple[tuple[Cell, Cell], ...] = (((0, 0, 0), (SIZE, SIZE, SIZE)),)
    """The low and high corner of each box, in sixteenths of a block, upright and facing north."""
    can_rotate: bool = True
    """Whether it may have an `orientation`."""
    replaceable: bool = False
    """Whether a block that is placed in its cell replaces it."""
    # The defaults of the block's keys of the same names:
    solid: bool = True
    draw: str = "opaque"
    sound: str = "stone"


SHAPES = {
    "cube": BlockShape(),
    "boxes": BlockShape(),  # The block's definition lists them.
    "liquid": BlockShape(can_rotate=False, replaceable=True, solid=False, sound="water"),
    "plant": BlockShape(can_rotate=False, replaceable=True, solid=False, draw="cutout", sound="grass"),
    "empty": BlockShape(replaceable=True, solid=False),
}
