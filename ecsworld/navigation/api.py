"""Navigation, the public API for finding a way."""

from typing import TYPE_CHECKING

from ecsworld.errors import BadValueError
from ecsworld.maths import Point, Vec3, to_number, to_position
from ecsworld.navigation.kernels.limits import MAX_HEIGHT, MAX_WIDTH

if TYPE_CHECKING:  # It imports numba, which importing ecsworld must not.
    from ecsworld.navigation.navigator import Navigator


class Navigation:
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator = navigator

    def path(self, start: Point, goal: Point, *, width: float = 0.6, height: float = 1.8) -> list[Vec3] | None:
        """The corners of a way that a body of this size can walk, from start to goal; None if there is none."""
        ends = to_position(start, "The start of a path"), to_position(goal, "The goal of a path")
        return self._navigator.path(*ends, _to_size(width, "width", MAX_WIDTH), _to_size(height, "height", MAX_HEIGHT))


def _to_size(value: float, name: str, most: float) -> float:
    if not (size := to_number(value, f"The {name} for a path", low=0, high=most)):
        raise BadValueError(f"The {name} for a path must be more than 0.")
    return size
