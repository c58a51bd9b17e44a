"""The edges of the solid props near the camera."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.collision.colliders import Colliders, LocalShape
from ecsworld.components import Prop
from ecsworld.core.view import View
from ecsworld.debug_view.boxes import nearest_in_view
from ecsworld.debug_view.mesh_edges import crease_edges, nearest_triangles, triangle_span
from ecsworld.debug_view.styles import COLLIDER, COLLIDER_REACH, Lines
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.physics.bvh import BvhForest
from ecsworld.props.builder import PropBuilder

MAX_TRIANGLES = 24_000
MAX_PART_TRIANGLES = 8000
"""Less than the whole, so that a large model around the eye leaves some for the props in it."""
MAX_PARTS = 200
MAX_DEFORMED_PARTS = 8
"""Their edges are found again for each pose."""
_EYE_CELL = 2.0
"""The nearest triangles of a large part are chosen again when the eye enters another cube of this size."""


class _Edges(NamedTuple):
    segments: Array
    """In the forest's own space."""
    triangles: int
    forest: BvhForest
    """Held, so that no other forest gets the id that is in its key."""


class ColliderLines:
    """Keeps the edges that it drew in the last frame. All placements of a small rigid part share them."""

    def __init__(self) -> None:
        self._edges: dict[Hashable, _Edges] = {}

    def lines(self, world: World, view: View) -> list[Lines]:
        known, self._edges = self._edges, {}
        if Prop not in world.resource(Store).holders or (colliders := world.try_resource(Colliders)) is None:
            return []
        builder, eye = world.resource(PropBuilder), np.array(view.eye)
        builder.update_boxes()
        found, triangles, cell = [np.zeros((0, 2, 3))], 0, tuple(eye // _EYE_CELL)
        for row, local, matrix in _nearest_parts(builder, colliders, view):
            _, forest, root, _ = local.shape
            span, stamp = triangle_span(forest, root), builder.table.stamps.item(row)
            is_large = span.stop - span.start > MAX_PART_TRIANGLES
            key = id(forest), root, (row, stamp) if local.deforms or is_large else None, cell if is_large else None
            if (edges := self._edges.get(key) or known.get(key)) is None:
                chosen = nearest_triangles(forest, root, matrix, MAX_PART_TRIANGLES) if is_large else span
                corners = forest.points[forest.triangles[chosen]]
                edges = _Edges(crease_edges(corners), len(corners), forest)
            self._edges[key] = edges
            triangles += edges.triangles
            if triangles > MAX_TRIANGLES or len(found) > MAX_PARTS:
                break
            found.append((edges.segments.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]).reshape(-1, 2, 3))
        return [Lines(COLLIDER, np.concatenate(found))]


def _nearest_parts(builder: PropBuilder, colliders: Colliders, view: View) -> Iterator[tuple[int, LocalShape, Array]]:
    """The solid rows in view, nearest first, each with the matrix from its triangles to around the eye."""
    table, eye, deformed = builder.table, np.array(view.eye), 0
    rows = table.within([*eye - COLLIDER_REACH, *eye + COLLIDER_REACH])
    rows = rows[table.transform_rows[rows] >= 0]
    low, high = table.boxes[rows, :3] - eye, table.boxes[rows, 3:] - eye
    for row in rows[nearest_in_view(view, (high + low) / 2, (high - low) / 2)].tolist():
        if deformed >= MAX_DEFORMED_PARTS and colliders.deforms(row):
            continue
        if (local := colliders.local_shape(row)) is None:
            continue
        if not colliders.is_shrunk(row, matrix := table.matrix(row)):
            deformed += local.deforms
            matrix[:3, 3] -= eye
            yield row, local, matrix @ local.shape.matrix
