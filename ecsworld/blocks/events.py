"""What players do to blocks."""

from dataclasses import dataclass
from typing import Literal

from ecsworld.maths import Cell


@dataclass(slots=True)
class BlockEdit:
    """The player is about to break or place a block. Any handler may cancel that."""

    position: Cell
    block: str
    """The one that would go, or come."""
    action: Literal["break", "place"]
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True


@dataclass(frozen=True, slots=True)
class BlocksEdited:
    """All that one break or place by the player is about to write. It starts a step of the history."""

    changes: tuple[tuple[Cell, str, str], ...]
    """Each cell, with its state before and after."""


@dataclass(frozen=True, slots=True)
class BlockUsed:
    """The player used a block that has an on_use."""

    position: Cell
    block: str


@dataclass(frozen=True, slots=True)
class BlockBroken:
    """The player broke a block."""

    position: Cell
    block: str


@dataclass(frozen=True, slots=True)
class BlockPlaced:
    """The player placed a block."""

    position: Cell
    block: str
