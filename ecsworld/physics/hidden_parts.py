"""Detects a part that is scaled to almost nothing, which is how a clip hides one. Such a part must not collide.

A part's length and width are the two longest sides of its box, so one that is only flattened keeps both.
"""

import math

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array

HIDDEN_FRACTION, HIDDEN_WIDTH = 0.02, 0.05
"""A part is hidden once a pose leaves it this fraction of its width, and less than this many blocks wide."""
_TINY_SCALE, _TINY_LENGTH, _TINY_WIDTH = 0.005, 0.02, 0.002
"""Without a pose to tell by, the scale may only be the model's units, so the part must be smaller still."""


@kernel
def visible_scale(
    matrix: Array, offsets: Array, boxes: Array, row: int, own_length: float, own_width: float, rest_width: float
) -> float:
    """The largest scale of the matrix that takes a row's box to the world; 0 if that leaves it out of sight.

    Its own size is as it was modelled, and rest_width is in the model's space, where offsets take it.
    """
    if is_hidden(matrix, offsets[row], boxes[row], own_length, own_width, rest_width):
        return 0.0
    return max(_scale(matrix, 0), max(_scale(matrix, 1), _scale(matrix, 2)))


@routine
def is_hidden(matrix: Array, offset: Array, box: Array, own_length: float, own_width: float, rest_width: float) -> bool:
    length, width = _sides(matrix, box)
    return width < HIDDEN_WIDTH and (
        _sides(offset, box)[1] < HIDDEN_FRACTION * rest_width
        or length < min(_TINY_LENGTH, _TINY_SCALE * own_length)
        or width < min(_TINY_WIDTH, _TINY_SCALE * own_width)
    )


@routine
def _sides(matrix: Array, box: Array) -> tuple[float, float]:
    x = _scale(matrix, 0) * (box[3] - box[0])
    y = _scale(matrix, 1) * (box[4] - box[1])
    z = _scale(matrix, 2) * (box[5] - box[2])
    return max(x, max(y, z)), max(min(x, y), min(max(x, y), z))


@routine
def _scale(matrix: Array, axis: int) -> float:
    return math.sqrt(matrix[0, axis] ** 2 + matrix[1, axis] ** 2 + matrix[2, axis] ** 2)
