"""The events of rigid bodies."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Vec3


@dataclass(frozen=True, slots=True)
class Collided:
    """A rigid body hit something."""

    a: Entity
    """The rigid body. Of two, it is the faster."""
    b: Entity | None
    """A prop or another rigid body. None for blocks."""
    point: Vec3
    speed: float
    """How fast the two surfaces were closing, in blocks a second."""
