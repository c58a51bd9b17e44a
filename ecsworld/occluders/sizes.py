"""Judges from a prop's size and shape whether it could be part of a building.

Tracing a tree or a barrel would give only a little soft shade, so leaving them out is what keeps a forest cheap.
"""

from weakref import WeakKeyDictionary

import numpy as np

from ecsworld.maths import Array
from ecsworld.props.models.prepared import PreparedModel

IGNORED, PIECE, LARGE = range(3)
"""A piece, such as a lintel or a door, blocks light only if it touches another prop that may."""

# In blocks.
LARGE_SIDE, LARGE_ROUND_SIDE = 1.9, 2.9
"""A large prop is at least this along two axes. One that is neither boxy nor flat needs the second."""
PIECE_LENGTH = 0.45
MAX_TREE_WIDTH, MAX_BOXY_TREE_WIDTH, MAX_TRUNK_WIDTH = 16.0, 6.0, 2.5
"""A wider box on a narrow foot is more likely a room on a pillar."""

_THIN = 0.4
"""What a board's thickness is at most of its width, and a trunk's width of its crown's."""
_TRUNK_HEIGHTS = 0.02, 0.06
_ALONG_AN_AXIS = 0.99
_MAX_PARTS = 256
_MAX_TRIANGLES = 50_000
"""A model with more is not examined, and counts as boxy and as no tree."""


class ModelSizes:
    def __init__(self) -> None:
        self._measured = WeakKeyDictionary[PreparedModel, Array]()

    def kinds(self, models: list[PreparedModel], bases: Array) -> Array:
        """IGNORED, PIECE or LARGE, for each model under a prop's world basis."""
        numbers = {model: number for number, model in enumerate(set(models))}
        for model in numbers:
            if model not in self._measured:
                self._measured[model] = _measure(model)
        measured = np.array([self._measured[model] for model in numbers])[list(map(numbers.__getitem__, models))]
        scales = np.sqrt((bases * bases).sum(axis=1))
        extents, trunk, is_boxy = measured[:, :3] * scales, (measured[:, 3:6] * scales).max(axis=1), measured[:, 6] > 0
        least, middle, most = np.sort(extents, axis=1).T
        width = extents[:, ::2].max(axis=1)
        is_tree = (trunk > 0) & (trunk < np.minimum(_THIN * width, MAX_TRUNK_WIDTH))
        is_tree &= width < np.where(is_boxy, MAX_BOXY_TREE_WIDTH, MAX_TREE_WIDTH)
        is_plain = is_boxy | (least < _THIN * middle)
        is_large = middle >= np.where(is_plain, LARGE_SIDE, LARGE_ROUND_SIDE)
        is_piece = (is_plain | (middle < _THIN * most)) & (most >= PIECE_LENGTH)
        kinds: Array = np.where(is_large, LARGE, is_piece * PIECE) * ~is_tree
        return kinds


def _measure(model: PreparedModel) -> Array:
    """Its extents, those of its foot, and whether most of its surface faces along an axis."""
    if len(model.parts) > _MAX_PARTS or (triangles := model.rigid_triangles(_MAX_TRIANGLES)) is None:
        return np.array([*model.extents, 0, 0, 0, 1])
    if not len(triangles):
        return np.zeros(7)
    corners = triangles.reshape(-1, 3)
    extents = np.ptp(corners, axis=0)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    is_boxy = areas[np.abs(normals).max(axis=1) >= _ALONG_AN_AXIS * areas].sum() > areas.sum() / 2
    feet = [_section(triangles, corners[:, 1].min() + share * extents[1]) for share in _TRUNK_HEIGHTS]
    return np.array([*extents, *np.max(feet, axis=0), is_boxy])


def _section(triangles: Array, y: float) -> Array:
    """The extents of where edges cross a height."""
    starts, ends = triangles.reshape(-1, 3), np.roll(triangles, 1, axis=1).reshape(-1, 3)
    crossing = (starts[:, 1] < y) != (ends[:, 1] < y)
    if not crossing.any():
        return np.zeros(3)
    starts, steps = starts[crossing], ends[crossing] - starts[crossing]
    return np.asarray(np.ptp(starts + steps * ((y - starts[:, 1]) / steps[:, 1])[:, None], axis=0))
