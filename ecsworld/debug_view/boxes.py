"""The edges of boxes, and which boxes are in view."""

from itertools import combinations, product

import numpy as np

from ecsworld.core.view import View
from ecsworld.maths import Array

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1])


def box_edges(centres: Array, halves: Array) -> Array:
    """Twelve segments for each box. halves has its half sides as the columns of a matrix."""
    corners: Array = centres[:, None] + _CORNERS @ halves.swapaxes(1, 2)
    return corners.take(_EDGES, axis=1).reshape(-1, 2, 3)


def box_distances(centres: Array, extents: Array) -> Array:
    """From the origin to each axis-aligned box. extents are half sizes."""
    gaps = np.maximum(np.abs(centres) - extents, 0)
    distances: Array = np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
    return distances


def nearest_in_view(view: View, centres: Array, extents: Array, limit: int | None = None) -> Array:
    """The indices of the axis-aligned boxes that the camera may see, nearest first. centres are relative to the eye."""
    normals = view.planes[:, :3].T
    seen: Array = (centres @ normals + extents @ np.abs(normals) + view.planes[:, 3] >= 0).all(axis=1).nonzero()[0]
    return seen[np.argsort(box_distances(centres[seen], extents[seen]), kind="stable")[:limit]]
