from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

from ecsworld.components.checked import Checked
from ecsworld.errors import BadValueError
from ecsworld.maths import Point, Vec3, to_position


def _to_size(value: Any) -> Vec3:
    sides: Any = (value,) * 3 if isinstance(value, Real) else value
    size = to_position(sides, "A Zone's size")
    if min(size) < 0:
        raise BadValueError(f"A Zone's size cannot be negative, as {value!r} is.")
    return size


@dataclass(init=False, slots=True)
class Zone(Checked):
    """A box about its Transform, which turns and scales with it. It emits Entered and Left for bodies."""

    size: Vec3

    _CONVERT: ClassVar[dict[str, Any]] = {"size": _to_size}

    def __init__(self, size: Point | float) -> None:
        self.size = size  # type: ignore[assignment]
