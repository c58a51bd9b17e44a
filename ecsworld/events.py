"""The built-in events."""

from dataclasses import dataclass

from ecsworld.maths import Cell


@dataclass(frozen=True, slots=True)
class Started:
    """Every plugin is set up and the first tick is next: the moment to spawn entities."""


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
