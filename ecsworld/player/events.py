"""What a player does to props."""

from dataclasses import dataclass

from ecsworld.components.ray_hits import RayHit
from ecsworld.ecs.entity import Entity


@dataclass(slots=True)
class PropUsed:
    """A player has pressed use on a prop."""

    entity: Entity
    hit: RayHit
    by: Entity
    handled: bool = False
    """A handler sets it, so that no block is placed."""
