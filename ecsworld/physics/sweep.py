"""Swept collision of an axis-aligned box against other boxes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

Box: TypeAlias = Sequence[float]
"""Low x, y, z, then high x, y, z."""
Obstacles: TypeAlias = Callable[[Box], list[Box]]
"""Returns every obstacle that may touch a region."""

SKIN = 1e-6
"""Boxes that overlap by less than this only touch. It is well above rounding at the edge of the world."""
X, Y, Z = range(3)


class SlideResult(NamedTuple):
    moved: list[float]
    blocked: list[bool]
    stepped: float = 0.0
    """How much of the rise came from climbing a step."""


def overlaps(a: Box, b: Box) -> bool:
    return all(a[axis] < b[axis + 3] - SKIN and b[axis] < a[axis + 3] - SKIN for axis in range(3))


def standing_box(feet: Sequence[float], width: float, height: float) -> Box:
    x, y, z = feet
    return x - width / 2, y, z - width / 2, x + width / 2, y + height, z + width / 2


def shifted(box: Box, by: Sequence[float]) -> list[float]:
    return [box[i] + by[i % 3] for i in range(6)]


def slide(box: Box, motion: Sequence[float], obstacles: Obstacles, step: float, hold_edge: bool) -> SlideResult:
    """Moves along y, then x, then z, each swept in full, so nothing is skipped however long the motion.

    A box that stands on something climbs ledges up to step high. With hold_edge it will not walk off a
    drop deeper than that. An obstacle that it already overlaps is ignored, so that it can get out.
    """
    region = [box[axis] + min(motion[axis], 0) for axis in range(3)]
    region += [box[axis + 3] + max(motion[axis], 0) for axis in range(3)]
    region[Y] -= step
    region[Y + 3] += step
    near = obstacles(region)

    fall = _clip(box, Y, motion[Y], near)
    standing = motion[Y] < 0 and fall != motion[Y]
    box = shifted(box, (0, fall, 0))
    x, z = _walk(box, motion, near, step if standing and hold_edge else None)
    stepped = 0.0
    if standing and step and (x, z) != (motion[X], motion[Z]):
        rise = _clip(box, Y, step, near)
        raised = shifted(box, (0, rise, 0))
        high_x, high_z = _walk(raised, motion, near, step + rise if hold_edge else None)
        if high_x**2 + high_z**2 > x * x + z * z + SKIN**2:
            x, z = high_x, high_z
            stepped = rise + _clip(shifted(raised, (x, 0, z)), Y, -rise, near)
    return SlideResult([x, fall + stepped, z], [x != motion[X], fall != motion[Y], z != motion[Z]], stepped)


def _walk(box: Box, motion: Sequence[float], near: list[Box], deepest_drop: float | None) -> tuple[float, float]:
    moved = [0.0, 0.0, 0.0]
    for axis in (X, Z):
        moved[axis] = _clip(shifted(box, moved), axis, motion[axis], near)
        if deepest_drop is not None and _clip(shifted(box, moved), Y, -deepest_drop, near) == -deepest_drop:
            moved[axis] = 0.0
    return moved[X], moved[Z]


def _clip(box: Box, axis: int, distance: float, near: list[Box]) -> float:
    if not distance:
        return 0.0
    a, b = (axis + 1) % 3, (axis + 2) % 3
    for other in near:
        if (
            box[a] < other[a + 3] - SKIN
            and other[a] < box[a + 3] - SKIN
            and box[b] < other[b + 3] - SKIN
            and other[b] < box[b + 3] - SKIN
        ):
            if distance > 0 and other[axis] > box[axis + 3] - SKIN:
                distance = min(distance, max(other[axis] - box[axis + 3], 0.0))
            elif distance < 0 and other[axis + 3] < box[axis] + SKIN:
                distance = max(distance, min(other[axis + 3] - box[axis], 0.0))
    return distance
