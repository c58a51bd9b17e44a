"""Sorts blended quads from back to front, and other queries on packed quads."""

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.layout import SIZE

_NORMALS = np.array(layout.NORMALS)
_CELL_SHIFTS = np.array([0, layout.Y_SHIFT, layout.Z_SHIFT])


def has_sky_light(quads: Array) -> bool:
    return bool(np.bitwise_or.reduce(quads[:, 1]) & (1 << layout.AO_SHIFT) - 1)


def can_overlap(quads: Array) -> bool:
    """False for the usual case, a level sheet of water, which looks the same in any order."""
    planes = quads[:, 0] >> layout.Y_SHIFT << 3 | quads[:, 2] >> layout.FACE_SHIFT & 7
    return bool(planes[0] & 7 != layout.UP or (planes != planes[0]).any())


def heights(quads: Array) -> Array:
    """The y of upward faces. For a sloping one, that of its block's top."""
    found: Array = (quads[:, 0] >> layout.Y_SHIFT) + 1 - (quads[:, 3] >> layout.INSET_SHIFT & 15) / SIZE
    return found


def water_levels(quads: Array) -> Array:
    level = (quads[:, 2] >> layout.FACE_SHIFT & 7 == layout.UP) & (quads[:, 3] >> layout.SLOPED_SHIFT & 1 == 0)
    return np.unique(heights(quads[level & (quads[:, 2] & layout.LIQUID != 0)]))


def depth_keys(quads: Array, eye: Array) -> Array:
    """Twice the Manhattan distance of each quad's block from the eye's, and one more if it is the far side.

    eye is the camera's block, from the sub-chunk's corner. Along any ray from the eye that distance only
    grows, so it orders the faces of a grid exactly.
    """
    offsets = (quads[:, :1] >> _CELL_SHIFTS & 15) - eye
    faces_away = (offsets * _NORMALS[quads[:, 2] >> layout.FACE_SHIFT & 7]).sum(axis=1) >= 0
    found: Array = 2 * np.abs(offsets).sum(axis=1) + faces_away
    return found


def far_to_near(quads: Array, eye: Array) -> Array:
    ordered: Array = quads[np.argsort(-depth_keys(quads, eye), kind="stable")]
    return ordered
