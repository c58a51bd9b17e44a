"""Where riders stand on parts that are skinned or morphed, which have no single motion."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Vec3


@dataclass(frozen=True, slots=True)
class Foothold:
    platform: int
    """Its row in the PrimitiveTable."""
    vertices: tuple[int, ...]
    corners: tuple[Vec3, ...]
    """Where they were drawn in the last frame."""


class Footholds(dict[Entity, Foothold]):
    """The triangle under each such rider."""
