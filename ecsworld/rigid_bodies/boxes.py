"""Which boxes touch which. Each is low x, y, z and high x, y, z."""

import numpy as np

from ecsworld.maths import Array

_PAIRS_AT_ONCE = 4096


def bounds_of(boxes: Array) -> Array:
    return np.append(boxes[:, :3].min(axis=0), boxes[:, 3:].max(axis=0))


def touching(boxes: Array, box: Array) -> Array:
    """A mask of the boxes that touch one."""
    return np.asarray(((boxes[:, :3] <= box[3:]) & (boxes[:, 3:] >= box[:3])).all(axis=1))


def touching_any(boxes: Array, rows: Array, others: Array) -> Array:
    """Those rows whose boxes touch any of the others. Halving keeps many against many from being quadratic."""
    if len(others) * len(rows) > _PAIRS_AT_ONCE:
        rows = rows[touching(boxes[rows], bounds_of(others))]
        others = others[touching(others, bounds_of(boxes[rows]))] if len(rows) else others
    if len(others) == 1 or len(others) * len(rows) <= _PAIRS_AT_ONCE:
        near = (boxes[rows, None, :3] <= others[:, 3:]) & (boxes[rows, None, 3:] >= others[:, :3])
        return rows.compress(np.asarray(near.all(axis=2)).any(axis=1))
    ordered = others[np.argsort(others[:, np.argmax(np.ptp(others[:, :3], axis=0))])]
    return np.union1d(*(touching_any(boxes, rows, half) for half in np.array_split(ordered, 2)))
