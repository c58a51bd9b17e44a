"""The state of a held undo or redo key."""

from dataclasses import dataclass


@dataclass(slots=True)
class UndoKeyRepeat:
    repeat_at: float = 0.0
    """The game time of the next repeat."""
    last_message: str = ""
    """The next one replaces it on the HUD."""
