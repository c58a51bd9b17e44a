"""The events of building, and of changes to chunks."""

from dataclasses import dataclass, field
from typing import Literal

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Cell
from ecsworld.voxel.layout import Key


@dataclass(slots=True)
class BlockEdit:
    """A player is about to break or place a block. Any handler may cancel that."""

    position: Cell
    block: str
    """The one that would be broken or placed."""
    action: Literal["break", "place"]
    cancelled: bool = False
    by: Entity | None = field(default=None, kw_only=True, compare=False)
    """The player."""

    def cancel(self) -> None:
        self.cancelled = True


@dataclass(frozen=True, slots=True)
class BlocksAboutToChange:
    """All that one break or place by a player is about to write."""

    changes: tuple[tuple[Cell, str, str], ...]
    """Each cell, with its state before and after."""
    by: Entity


@dataclass(slots=True)
class BlockAboutToBeUsed:
    """A player is about to use a block, such as a door. Any handler may cancel that."""

    position: Cell
    block: str
    cancelled: bool = False
    by: Entity | None = field(default=None, kw_only=True, compare=False)
    """The player."""

    def cancel(self) -> None:
        self.cancelled = True


@dataclass(frozen=True, slots=True)
class BlockUsed:
    """A player used a block that has an on_use."""

    position: Cell
    block: str
    by: Entity | None = field(default=None, kw_only=True, compare=False)
    """The player."""


@dataclass(frozen=True, slots=True)
class BlockBroken:
    """A player broke a block."""

    position: Cell
    block: str
    by: Entity | None = field(default=None, kw_only=True, compare=False)
    """The player."""
    state: str = field(default="", kw_only=True, compare=False)
    """Such as `oak_door[facing=east,half=upper]`."""


@dataclass(frozen=True, slots=True)
class BlockDislodged:
    """A block has gone with no BlockBroken: it lost its support, or was washed away, crushed or built over."""

    position: Cell
    block: str
    state: str


@dataclass(frozen=True, slots=True)
class BlockPlaced:
    """A player placed a block."""

    position: Cell
    block: str
    by: Entity | None = field(default=None, kw_only=True, compare=False)
    """The player."""


@dataclass(frozen=True, slots=True)
class ChunksChanged:
    """Loaded chunks have changed in this tick, by any means."""

    chunks: dict[Key, bool]
    """True where faces have changed, and False where only the light may have."""
    writes: int
    """How many calls it took."""
