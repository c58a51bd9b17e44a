"""Where a player comes back to."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.maths import Vec3, to_bounded_number, to_position


@dataclass(slots=True)
class Home(Checked):
    """Where a player goes with /home, and after falling out of the world. /sethome and beds set it."""

    position: Vec3
    """Of the feet."""
    _: KW_ONLY
    yaw: float = 0.0
    pitch: float = 0.0
    """The view on arriving, as Player has it."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "position": partial(to_position, what="A home's position"),
        "yaw": partial(to_bounded_number, what="A home's yaw"),
        "pitch": partial(to_bounded_number, what="A home's pitch"),
    }
