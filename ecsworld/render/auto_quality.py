"""The state of the `auto` quality setting."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ecsworld.core.settings import MAX_HORIZON


class QualityChoice(NamedTuple):
    level: str
    scale: float
    radius: int
    """An upper limit on the view radius."""
    horizon: int = MAX_HORIZON
    """It applies unless a horizon has been chosen."""


@dataclass(slots=True)
class AutoQuality:
    choice: QualityChoice | None = None
    software: bool = False
    lowered_radius: tuple[int, int] | None = None
    """The radius before it was lowered, and after."""
    frame_times: list[float] = field(default_factory=list)
    first_slow: tuple[QualityChoice, float] | None = None
    """The choice when frames first became too slow, and their time."""
    accepted_time: float = 0.0
    """A frame time that no step was able to shorten."""
    message_text: str = ""
    """The last HUD message, so that the next can replace it."""
