"""What a ray has met."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Cell, Vec3


@dataclass(frozen=True, slots=True)
class VoxelHit:
    """Where a ray met a block."""

    position: Cell
    normal: Cell
    """Points out of the face that was hit."""
    point: Vec3
    distance: float
    block: str


@dataclass(frozen=True, slots=True)
class RayHit:
    """Where a ray met a block or a prop. One of those two is None."""

    point: Vec3
    normal: Vec3
    """Of length 1, on the side that the ray came from."""
    distance: float
    voxel: VoxelHit | None = None
    prop: Entity | None = None
    primitive: Entity | None = None
    """None for a prop whose collider is a box."""
