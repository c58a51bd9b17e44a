"""Finds the bodies that are inside blocks."""

from ecsworld.collision.kernels.blocks import NO_HIT, sweep_blocks
from ecsworld.collision.kernels.crowd import Crowd
from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import kernel
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import Array
from ecsworld.physics.vectors import ZERO, read


@kernel
def find_buried(crowd: Crowd, world: Space, rows: Array, buried: Array) -> None:
    """Sets a flag for each of the rows. Land that is not loaded counts as solid."""
    space = by_reference(world)
    for n in range(len(rows)):
        row = rows[n]
        buried[n] = sweep_blocks(space, read(crowd.feet, row), ZERO, crowd.width[row], crowd.height[row])[0] != NO_HIT
