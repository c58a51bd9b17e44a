from dataclasses import dataclass
from typing import Any, ClassVar

from ecsworld.components.watched import Watched
from ecsworld.errors import BadValueError

SHAPES = ("mesh", "box", "none")


def _to_shape(value: object) -> str:
    if str(value).casefold() not in SHAPES:
        raise BadValueError(f"A collider is one of {', '.join(SHAPES)}, not {value!r}.")
    return str(value).casefold()


@dataclass
class Collider(Watched):
    """The shape that bodies and rays hit. A prop without one collides as its mesh."""

    shape: str = "mesh"

    _CONVERT: ClassVar[dict[str, Any]] = {"shape": _to_shape}
