"""Axis-aligned boxes."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

Box: TypeAlias = Sequence[float]
"""Low x, y, z, then high x, y, z."""
Obstacles: TypeAlias = Callable[[Box], list[Box]]
"""Returns every obstacle that may touch a region."""

SKIN = 1e-6
"""Boxes that overlap by less than this only touch. It is well above rounding at the edge of the world."""
X, Y, Z = range(3)


def overlaps(a: Box, b: Box) -> bool:
    return all(a[axis] < b[axis + 3] - SKIN and b[axis] < a[axis + 3] - SKIN for axis in range(3))


def standing_box(feet: Sequence[float], width: float, height: float) -> Box:
    x, y, z = feet
    return x - width / 2, y, z - width / 2, x + width / 2, y + height, z + width / 2


def shifted(box: Box, by: Sequence[float]) -> list[float]:
    return [box[i] + by[i % 3] for i in range(6)]
