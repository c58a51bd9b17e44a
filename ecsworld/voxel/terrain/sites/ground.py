"""What planning needs to know of the land. The terrain provides it."""

from typing import Protocol

from ecsworld.maths import Array

UNFIT = -1
"""In place of a height: water, or its very edge."""


class Ground(Protocol):
    tree_reach: int
    """No tree spreads further than this from its trunk."""

    def overview(self, chunk_x: int, chunk_z: int, side: int) -> Array:
        """The y of the top block, or UNFIT, at the north-west corner of each chunk of a square. Indexed [z, x]."""

    def climate(self, chunk_x: int, chunk_z: int) -> str:
        """`temperate`, `cold` or `desert`, at that corner."""

    def tops(self, x: Array, z: Array) -> tuple[Array, Array]:
        """At some blocks: the y of the top of the ground, under any water, and whether it is fit to build on."""
