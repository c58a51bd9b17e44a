"""Lets a hull rest on a face that has more than four corners.

Rapier takes a face's contacts from its first four corners alone. Those are neighbours, so a barrel would stand on a
sliver at one side of its base. Such a face is therefore paved with quads, each the base of a pyramid inside the hull.
The outline stays the same, and the pyramids' contacts carry the weight.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from ecsworld.maths import Array
from ecsworld.rigid_bodies.library import rapier

_SAME_FACE = math.cos(math.radians(2))
"""Rapier joins triangles that are within 1.5 degrees of each other."""
_SLIVER = 0.02
"""Of a face's area. Less than this is left unpaved, since each pyramid costs about as much as the hull."""
_MAX_CHOICES = 16
"""The corners that a quad is chosen from."""
_SKIN = 0.004
"""Blocks. Parts are shrunk and then rounded by this, since Rapier can push sideways those that touch exactly."""


def with_paved_faces(solid: rapier.SharedShape) -> rapier.SharedShape:
    """A hull about the origin, with its skin and any pyramids. Other solids stay as they are."""
    if (hull := solid.as_convex_polyhedron()) is None:
        return solid
    points, apex = hull.points.astype(np.float64), solid.mass_properties(1.0).local_com.to_tuple()
    pyramids = [
        np.vstack([corners[quad], apex])
        for corners, flat in _many_sided_faces(points, hull.indices)
        for quad in _paving(flat, np.arange(len(flat)), _SLIVER * _area(flat).item())
    ]
    shrink = 1 - _SKIN / np.abs(points).max(axis=0)
    if (whole := _rounded(points * shrink)) is None:
        return solid
    parts = [whole, *(part for each in pyramids if (part := _rounded(each * shrink)) is not None)]
    return rapier.SharedShape.compound([(rapier.Isometry3(), part) for part in parts]) if len(parts) > 1 else whole


def _rounded(points: Array) -> rapier.SharedShape | None:
    """None if they are too near a line or a plane to have a hull."""
    try:
        return rapier.SharedShape.round_convex_hull(points.astype(np.float32), _SKIN)
    except (rapier.RapierError, ValueError):
        return None


def _many_sided_faces(points: Array, triangles: Array) -> Iterator[tuple[Array, Array]]:
    """Each one's corners, anticlockwise: in space, and in its own plane."""
    a, b, c = points[triangles].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    areas = np.linalg.norm(normals, axis=1)
    normals /= np.maximum(areas, 1e-30)[:, None]
    left = areas > 0
    for first in np.argsort(-areas, kind="stable").tolist():
        if not left[first]:
            continue
        members = left & (normals @ normals[first] > _SAME_FACE)
        left &= ~members
        if members.sum() > 2 and len(corners := points[np.unique(triangles[members])]) > 4:
            across = (b[first] - a[first]) / np.linalg.norm(b[first] - a[first])
            flat = (corners - corners.mean(axis=0)) @ np.column_stack([across, np.cross(normals[first], across)])
            order = np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))
            yield corners[order], flat[order]


def _paving(flat: Array, ring: Array, least_area: float) -> Iterator[Array]:
    """The largest quad of a ring of corners, and then those of what it leaves. The last may be triangles."""
    if len(ring) < 3 or _area(flat[ring]) <= least_area:
        return
    quads = _quads_of(len(ring))
    best = quads[np.argmax(_area(flat[ring[quads]]))].tolist()
    yield ring[best]
    for start, end in pairwise([*best, best[0] + len(ring)]):
        yield from _paving(flat, ring.take(np.arange(start, end + 1), mode="wrap"), least_area)


@functools.cache
def _quads_of(count: int) -> Array:
    choices = np.unique(np.linspace(0, count - 1, _MAX_CHOICES).round().astype(np.int64))
    return np.array(list(combinations(choices.tolist(), min(count, 4))))


def _area(polygons: Array) -> Array:
    arms = polygons[..., 1:, :] - polygons[..., :1, :]
    x, y = arms[..., 0], arms[..., 1]
    areas: Array = (x[..., :-1] * y[..., 1:] - y[..., :-1] * x[..., 1:]).sum(axis=-1) / 2
    return areas
