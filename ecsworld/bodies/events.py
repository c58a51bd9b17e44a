"""The events that bodies emit as they move."""

from dataclasses import dataclass

from ecsworld.maths import Vec3
from ecsworld.voxel.block_types.states import BlockState


@dataclass(frozen=True, slots=True)
class Footfall:
    """A step, a landing or a stroke."""

    position: Vec3
    ground: BlockState | None
    """None on a prop."""
    force: float
    """About 1 for a person walking."""


@dataclass(frozen=True, slots=True)
class Splash:
    position: Vec3
    """On the surface."""
    liquid: BlockState
    force: float
    """From 0 to 1."""
