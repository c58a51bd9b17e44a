"""What a player does to props, to blocks that take time to dig, and with items."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.components.ray_hits import RayHit, VoxelHit
from ecsworld.ecs.entity import Entity
from ecsworld.maths import Cell, to_number


@dataclass(slots=True)
class PropUsed:
    """A player has pressed use on a prop."""

    entity: Entity
    hit: RayHit
    by: Entity
    handled: bool = False
    """A handler sets it, so that no block is placed."""


@dataclass(slots=True)
class DigStarted(Checked):
    """A player has begun on a block."""

    position: Cell
    block: str
    by: Entity
    seconds: float = 0.0
    """A handler sets how long it takes. With 0 it breaks at once."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "seconds": lambda value: value if value == math.inf else to_number(value, "A DigStarted's seconds", 0)
    }


@dataclass(frozen=True, slots=True)
class BlockStruck:
    """One blow of a dig that takes time."""

    hit: VoxelHit
    by: Entity


@dataclass(frozen=True, slots=True)
class ItemUsed:
    """A player with a Holding has pressed use, and that has neither used nor placed anything."""

    item: str
    by: Entity
    hit: RayHit | None
