"""What survival keeps for each player."""

from dataclasses import dataclass, field

from ecsworld import Cell

FULL_HEALTH = 20.0
FULL_BREATH = 15.0
"""Seconds."""
HOTBAR_SLOTS = 9
"""The first of a player's Inventory."""


@dataclass
class CreativePlayer:
    """What survival has replaced, to be put back when it ends."""

    hotbar: list[str] = field(default_factory=list)
    may_fly: bool = True
    builder: bool = True
    had_health: bool = False


@dataclass
class Survivor:
    """Every player has one while the mode is survival."""

    before: CreativePlayer = field(default_factory=CreativePlayer)
    breath: float = FULL_BREATH
    hint: int = 0
    """How many of the hints it is past."""
    saw_night: bool = False
    lasted_a_night: bool = False
    killed_by: str = ""
    """The cause of its last death."""
    woke_at: float = -1e6
    """The game time at which it last came back to life."""


@dataclass
class Exertion:
    """What a Survivor is in the middle of. It is not saved."""

    fall_speed: float = 0.0
    digging: Cell | None = None
    warned_of: str = ""
    """The block that it last began to dig, so that a tool which is too weak is not named at every click."""
    struck_at: float = -1e6
    hurt_at: float = -1e6
    hotbar: list[str] = field(default_factory=list)
    """As survival last wrote it, to tell what others have written."""
    shown: object = None
    """What that was worked out from."""
