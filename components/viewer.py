"""The model viewer's camera."""

from dataclasses import dataclass
from typing import ClassVar

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Vec3


@dataclass(slots=True)
class Orbit:
    """Keeps a camera facing a pivot, from a distance. Angles are in degrees."""

    NEAREST: ClassVar[float] = 0.3

    prop: Entity | None
    """None if blocks are shown."""
    pivot: Vec3
    yaw: float
    pitch: float
    distance: float
    furthest: float = 60.0
