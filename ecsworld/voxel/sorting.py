"""Orders the blended quads of one sub-chunk."""

import numpy as np

from ecsworld.voxel import layout
from ecsworld.voxel.layout import Array

_NORMALS = np.array(layout.NORMALS)
_CELL_SHIFTS = np.array([0, layout.Y_SHIFT, layout.Z_SHIFT])


def can_overlap(quads: Array) -> bool:
    """False for the usual case, a level sheet of water, which looks the same in any order."""
    planes = quads[:, 0] >> layout.Y_SHIFT << 3 | quads[:, 2] >> layout.FACE_SHIFT & 7
    return bool(planes[0] & 7 != layout.UP or (planes != planes[0]).any())


def far_to_near(quads: Array, eye: Array) -> Array:
    """eye is the camera's block, from the sub-chunk's corner.

    Along any ray from the eye the Manhattan distance of blocks only grows, so this order is exact.
    """
    offsets = (quads[:, :1] >> _CELL_SHIFTS & 15) - eye
    normals = _NORMALS[quads[:, 2] >> layout.FACE_SHIFT & 7]
    faces_away = (offsets * normals).sum(axis=1) >= 0
    ordered: Array = quads[np.argsort(-2 * np.abs(offsets).sum(axis=1) - faces_away, kind="stable")]
    return ordered
