"""The size of the frame, and the state of the window."""

from dataclasses import dataclass


@dataclass(slots=True)
class Screen:
    width: int = 1280
    height: int = 720
    """In real pixels, whatever the display's density."""
    refresh_rate: float = 60.0
    """Frames a second that the display can show."""
    in_window: bool = False
    captures_pointer: bool = True
    """Whether the window holds the mouse while the game runs, unless `Input.capture` has been set."""
    pointer_free: bool = False
    """Whether a modal screen has the mouse."""
    stale: bool = False
    """Set it to have a paused game drawn again at once."""
    closing: bool = False
    """Set it to end the run after this frame."""
