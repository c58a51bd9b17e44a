"""Kernels that choose the props to draw with the far land.

A prop's apparent size is its longest side over its distance. It comes from the model at rest and the prop's Transform,
so all its primitives agree, and an animation does not change it.
"""

import math
from typing import NamedTuple

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.voxel.horizon.tile import FAR_FADE_START
from ecsworld.voxel.terrain.noise import smoothstep

LARGE = 2.0
"""Blocks. Anything smaller, such as a person, fades with the chunks."""
FADE_RATIO = 1.5
"""A prop is whole at this many times the apparent size at which it is gone."""
SLACK = 12.0
"""Blocks by which a prop may come nearer before it is graded again."""
GRADES, GRADES_PER_OCTAVE = 256, 16
"""Apparent sizes are graded by their logarithm. The last grade is for 1 and more, and 0 is for no large prop."""
MIDDLE, SIDES, COST, SHAPE_FIELDS = 0, 3, 6, 7
"""In a batch's shape: its model's box, and the share of the budget that one primitive takes."""
FADE_SHIFT, FADE_STEPS = 24, 127
"""How far a primitive has faded goes above its row, as prop_instance.glsl reads it."""


Limits = tuple[float, float, float]
"""Where the chunks begin to fade, where the far land ends, and the height of the clouds."""


class PropArrays(NamedTuple):
    # By primitive:
    passes: Array
    batch_ids: Array
    transform_rows: Array
    boxes: Array
    # By Transform:
    bases: Array
    origins: Array
    # By batch:
    shapes: Array


@routine
def _size(bases: Array, transform: int, shapes: Array, batch: int) -> float:
    squared = 0.0
    for axis in range(3):
        scale = bases[transform, 0, axis] ** 2 + bases[transform, 1, axis] ** 2 + bases[transform, 2, axis] ** 2
        squared = max(squared, scale * shapes[batch, SIDES + axis] ** 2)
    return math.sqrt(squared)


@routine
def _middle(bases: Array, origins: Array, transform: int, shapes: Array, batch: int, axis: int) -> float:
    place: float = origins[transform, axis]
    for other in range(3):
        place += bases[transform, axis, other] * shapes[batch, MIDDLE + other]
    return place


@routine
def _grade(size: float, distance: float) -> int:
    if not size < distance:
        return GRADES - 1
    return int(max(GRADES - 1 + GRADES_PER_OCTAVE * math.log2(size / distance), 1.0))


@kernel
def grade_props(
    props: PropArrays, first: int, eye: Array, limits: Limits, grades: Array, costs: Array, best: Array
) -> int:
    """Gives the rows from first on the best grade that they can reach within SLACK. Returns how many have one.

    One that stays inside the chunks and under the clouds gets none. For those beyond the chunks, costs gets the sum
    for each true grade, and best each batch's best grade.
    """
    passes, batch_ids, transform_rows, _, bases, origins, shapes = props
    inner, outer, clouds = limits
    grades.fill(0)
    best.fill(0)
    costs.fill(0)
    count, last, reachable, grade = 0, -1, 0, 0
    for at in range(len(grades)):
        transform, batch = transform_rows[first + at], batch_ids[first + at]
        if not passes[first + at] or transform < 0:
            continue
        if transform != last:
            last, reachable, grade = transform, 0, 0
            size = _size(bases, transform, shapes, batch)
            if size >= LARGE:
                x = _middle(bases, origins, transform, shapes, batch, 0) - eye[0]
                y = _middle(bases, origins, transform, shapes, batch, 1) - eye[1]
                z = _middle(bases, origins, transform, shapes, batch, 2) - eye[2]
                across, distance = math.sqrt(x * x + z * z), math.sqrt(x * x + y * y + z * z)
                reach = size + SLACK
                if across - reach < outer and (across + reach > inner or eye[1] + y + reach > clouds):
                    reachable = _grade(size, distance - SLACK)
                    grade = _grade(size, distance) if across + size / 2 > inner else 0
        grades[at] = reachable
        count += reachable > 0
        costs[grade] += shapes[batch, COST]
        best[batch] = max(best[batch], grade)
    return count


@kernel
def list_far_props(
    props: PropArrays, rows: Array, eye: Array, planes: Array, inner: float, outer: float, least: float, out: Array
) -> tuple[int, float]:
    """Lists the rows in view that reach beyond inner and look larger than least, each with how far it has faded.

    Returns how many, and the top of the highest row in view, however near that is.
    """
    passes, batch_ids, transform_rows, boxes, bases, origins, shapes = props
    count, top = 0, -math.inf
    for row in rows:
        west, low, north = boxes[row, 0] - eye[0], boxes[row, 1] - eye[1], boxes[row, 2] - eye[2]
        east, high, south = boxes[row, 3] - eye[0], boxes[row, 4] - eye[1], boxes[row, 5] - eye[2]
        in_view = west <= east
        for side in range(len(planes)):
            a, b, c = planes[side, 0], planes[side, 1], planes[side, 2]
            in_view &= max(a * west, a * east) + max(b * low, b * high) + max(c * north, c * south) >= -planes[side, 3]
        if not in_view or not passes[row] or transform_rows[row] < 0:
            continue
        top = max(top, boxes[row, 4])
        if max(-west, east) ** 2 + max(-north, south) ** 2 <= inner * inner:
            continue
        transform, batch = transform_rows[row], batch_ids[row]
        size = _size(bases, transform, shapes, batch)
        x = _middle(bases, origins, transform, shapes, batch, 0) - eye[0]
        y = _middle(bases, origins, transform, shapes, batch, 1) - eye[1]
        z = _middle(bases, origins, transform, shapes, batch, 2) - eye[2]
        opacity = smoothstep(least, least * FADE_RATIO, size / max(math.sqrt(x * x + y * y + z * z), LARGE))
        # As far_opacity in far_tiles.glsl.
        opacity *= 1 - smoothstep(FAR_FADE_START * outer, outer, math.sqrt(x * x + z * z) - size / 2) ** 2
        if size >= LARGE and opacity * FADE_STEPS >= 1:
            out[count] = row | round((1 - opacity) * FADE_STEPS) << FADE_SHIFT
            count += 1
    return count, top
