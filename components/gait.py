"""What is kept to tell when a Body takes a step or meets water, and the events that say so."""

from dataclasses import dataclass

from ecsworld.maths import Vec3
from ecsworld.voxel.states import BlockState


@dataclass(slots=True)
class Gait:
    in_liquid: bool
    fall: float = 0.0
    """Its downward speed at the last fixed step."""
    travelled: float = 0.0
    """Since its last footfall."""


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
