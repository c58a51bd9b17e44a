"""The model viewer's camera."""

from dataclasses import dataclass
from typing import ClassVar

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Vec3


@dataclass(slots=True)
class Orbit:
    """Keeps a camera facing a prop, from a distance. Angles are in degrees."""

    NEAREST: ClassVar[float] = 0.3
    FURTHEST: ClassVar[float] = 60.0

    prop: Entity
    pivot: Vec3
    yaw: float
    pitch: float
    distance: float
