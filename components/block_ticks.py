from dataclasses import dataclass

from ecsworld.ecs.entity import RemovedLast
from ecsworld.maths import Cell


@dataclass(frozen=True, slots=True)
class AtBlock(RemovedLast):
    """Marks the entity that holds one block's data. BlockEntities makes it."""

    position: Cell
    block: str
    """The full name, without a state. The entity goes when another kind of block is written there."""
