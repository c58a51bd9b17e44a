"""What one undo step holds."""

from dataclasses import dataclass, field

from ecsworld.core.stash import StashedEntities
from ecsworld.ecs.entity import Entity
from ecsworld.history.boxes import BlockBox
from ecsworld.history.changes import BoxChange, CellChanges
from ecsworld.maths import Cell
from ecsworld.voxel.layout import Key


@dataclass(slots=True, eq=False)
class UndoStep:
    """One edit by the player, with its side effects so far, such as flowing water."""

    title: str
    number: int
    carries_data: bool = False
    """Whether it copies or moves block entities. Those that undo or redo removes are then emptied first."""
    is_reversal: bool = False
    """Whether it holds the writes of an undo or a redo."""
    is_job: bool = False
    """Whether it began as a job, and so may have started after an undo or a redo was queued behind it."""
    is_open: bool = False
    """While a job is still writing it, it is not forgotten."""
    changes: list[BoxChange | CellChanges] = field(default_factory=list)
    """In the order that they were made."""
    written: dict[Key, BlockBox] = field(default_factory=dict)
    """In each chunk, a box around its writes, including those that changed nothing."""
    entities: dict[Cell, StashedEntities] = field(default_factory=dict)
    """The block entities that it removed."""
    spawned: dict[Cell, tuple[Entity, int]] = field(default_factory=dict)
    """Those that it made, each with its block's id."""
    moved: list[tuple[Entity, Cell, Cell]] = field(default_factory=list)
    """Those that it moved, from where and to where."""
    replaced: list[tuple[Cell, object, object]] = field(default_factory=list)
    """The components of block entities that it replaced, each as it was before and after."""
    ticks: dict[Cell, tuple[str, float]] = field(default_factory=dict)
    """The pending ticks of the blocks that it wrote over: the block's name, and the seconds that were left."""
    floating: set[Cell] = field(default_factory=set)
    """Blocks that stood in mid-air before it, and so stay when undo takes away what it put under them."""
    size: int = 0
    """In bytes."""
    side_effect_size: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.entities or self.spawned or self.moved or self.replaced)
