"""What the crosshair is on."""

from dataclasses import dataclass

from ecsworld.blocks.voxels import RayHit, VoxelHit
from ecsworld.ecs.entity import Entity


@dataclass(slots=True)
class Aim:
    hit: VoxelHit | None = None
    """The block, unless a prop is in front of it."""
    prop: Entity | None = None
    ray: RayHit | None = None
    """Where the line of sight meets either."""
