"""What floats over an entity."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from numbers import Real
from typing import Any, ClassVar

from ecsworld.colors import Color, to_color
from ecsworld.components.watched import Watched, optional
from ecsworld.errors import BadValueError, truncated
from ecsworld.maths import to_bounded_number

MAX_LABEL_LENGTH = 1000


def _to_text(value: object) -> str:
    return "" if value is None else truncated(str(value), MAX_LABEL_LENGTH)


def _to_bar(value: object) -> float:
    if not isinstance(value, float | Real):
        raise BadValueError(f"A label's bar is a number from 0 to 1, or None, not {value!r}.")
    return min(float(value), 1.0) if float(value) > 0 else 0.0


@dataclass
class Label(Watched):
    """Text and a bar that float over its entity. Walls hide them."""

    text: str = ""
    bar: float | None = None
    """How full it is, from 0 to 1."""
    _: KW_ONLY
    color: Color | str = (1.0, 1.0, 1.0)
    bar_color: Color | str = (0.9, 0.3, 0.26)
    distance: float = 48.0
    """Blocks from the camera within which it shows."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "text": _to_text,
        "bar": optional(_to_bar),
        "color": to_color,
        "bar_color": to_color,
        "distance": partial(to_bounded_number, what="A label's distance", low=0),
    }
