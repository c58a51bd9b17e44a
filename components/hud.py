"""What floats over an entity."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.colors import Color, to_color
from ecsworld.components.watched import Watched, optional
from ecsworld.errors import truncated
from ecsworld.maths import to_bounded_number, to_fraction

MAX_LABEL_LENGTH = 1000


def _to_text(value: object) -> str:
    return "" if value is None else truncated(str(value), MAX_LABEL_LENGTH)


@dataclass
class Label(Watched):
    """Text and a bar that float over its entity. Walls hide them."""

    text: str = ""
    bar: float | None = None
    """How full it is, from 0 to 1."""
    _: KW_ONLY
    color: Color | str | None = None
    """None is the theme's colour for text."""
    bar_color: Color | str = (0.9, 0.3, 0.26)
    distance: float = 48.0
    """Blocks from the camera within which it shows."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "text": _to_text,
        "bar": optional(partial(to_fraction, what="A label's bar")),
        "color": optional(to_color),
        "bar_color": to_color,
        "distance": partial(to_bounded_number, what="A label's distance", low=0),
    }
