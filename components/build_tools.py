"""What a builder has selected and copied. Each belongs to a player."""

from dataclasses import dataclass

from ecsworld.maths import Cell
from ecsworld.voxel.region import Region


@dataclass(slots=True)
class BlockSelection:
    """The box that a player's tools work on, both corners included."""

    first: Cell | None = None
    second: Cell | None = None


@dataclass(slots=True)
class BlockClipboard:
    """The blocks that a player has copied. A change replaces the region, and never writes to it."""

    region: Region


@dataclass(slots=True)
class PasteTarget:
    """Where the clipboard's ghost stands, while it is shown. /paste with no position pastes there."""

    low: Cell
