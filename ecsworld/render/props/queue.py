"""Culls and sorts the primitives that a pass draws, and uploads the list of their rows."""

from itertools import pairwise

import numpy as np

from ecsworld.gpu.texture import BufferTexture
from ecsworld.maths import Array
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.constants import MAX_SORTED_PRIMITIVES
from ecsworld.render.props.instances import PropInstances
from ecsworld.render.props.kernels import LAYERS_PER_OCTAVE, cull

_MAX_LAYERED_RUNS = 64
_CROWD = 256
_NONE = np.zeros(0, np.int64)


class PropQueue:
    def __init__(self, table: PrimitiveTable, instances: PropInstances) -> None:
        self._table, self._instances = table, instances
        self.rows: Array = _NONE
        self.bounds: tuple[Array, Array] = np.zeros((0, 6)), _NONE
        """An array of boxes, and where in it those of the rows are, in any order. They lie close in memory."""
        self.texture = BufferTexture(ints=True)
        self._keys: Array = _NONE

    def fill(
        self, passes: int, eye: Array, planes: Array, reach: float, min_size: float = 0.0, far_to_near: bool = False
    ) -> None:
        """Culls, and orders what is left by batch, or by distance."""
        table, instances = self._table, self._instances
        self.rows = self._keys = _NONE
        if not len(table) or not instances.used_passes & passes:
            return
        rows = self._in_view(passes, eye, planes, float(reach), float(min_size))
        if not len(rows):
            return
        if far_to_near:
            self.rows = rows[far_to_near_order(table.boxes[rows], eye)]
        else:
            self.rows = self._in_order(rows)
        self._keys = instances.keys.take(self.rows)
        self.texture.fill(self.rows.astype(np.int32))

    def runs(self, first: int = 0, end: int | None = None) -> list[tuple[int, int, int]]:
        """The key, first place in the list and count of each run that one instanced draw can take."""
        keys = self._keys[first:end]
        if not len(keys):
            return []
        bounds = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(keys)]
        return [(keys.item(start), first + start, stop - start) for start, stop in pairwise(bounds)]

    def _in_view(self, passes: int, eye: Array, planes: Array, reach: float, min_size: float) -> Array:
        """In ascending order, so that what is drawn over what does not depend on the clusters."""
        table, instances, view = self._table, self._instances, (passes, eye, planes, reach, min_size)
        if (near := instances.clusters.candidates(eye, planes, reach)) is None:
            visible = np.empty(instances.end, bool)
            cull(instances.passes, table.transform_rows, table.boxes.ravel(), *view, visible)
            rows = visible.nonzero()[0]
            self.bounds = table.boxes, rows
            return rows
        inside = np.empty(len(near.rows), bool)
        cull(instances.passes.take(near.rows), near.transform_rows, near.boxes.ravel(), *view, inside)
        self.bounds = near.boxes, np.flatnonzero(inside)
        return np.sort(near.rows.take(self.bounds[1]))

    def _in_order(self, rows: Array) -> Array:
        return rows.take(_stable_order(self._instances.keys.take(rows)))


def _stable_order(*keys: Array) -> Array:
    """np.lexsort for numbers from 0 up. numpy sorts 16 bits by radix, which is several times faster for a crowd."""
    if len(keys[0]) < _CROWD:
        return np.lexsort(keys)
    differing = [(key, top) for key in keys if (top := key.max(initial=0)) > key.min(initial=top)]
    if not differing:
        return np.arange(len(keys[0]))
    return np.lexsort([key.astype(np.uint16) if top < 1 << 16 else key for key, top in differing])


def far_to_near_order(boxes: Array, eye: Array) -> Array:
    """Orders boxes by their centres. But one that contains another, such as a jar, comes after it when seen from
    outside.
    """
    distances = np.square((boxes[:, :3] + boxes[:, 3:]) / 2 - eye).sum(axis=1)
    order = np.argsort(-distances, kind="stable")
    if len(order) > 1:
        near = order[-MAX_SORTED_PRIMITIVES:]
        low, high = boxes[near, :3], boxes[near, 3:]
        contains = ((low[:, None] < low) & (high[:, None] > high)).all(axis=2)
        contains &= ((eye < low) | (eye > high)).any(axis=1, keepdims=True)
        nearest = np.minimum(distances[near], np.where(contains, distances[near], np.inf).min(axis=1))
        near[:] = near[np.lexsort((contains.sum(axis=1), -nearest))]
    return order


class SolidProps(PropQueue):
    """The camera's opaque and masked primitives."""

    first_layered = 0
    """Flat primitives and decals come last, from the lowest layer to the highest."""

    def _in_order(self, rows: Array) -> Array:
        instances = self._instances
        layered = instances.layers.take(rows) > 0
        self.first_layered = len(rows) - int(np.count_nonzero(layered))
        if self.first_layered == len(rows):
            return super()._in_order(rows)
        plain, rows = super()._in_order(rows[~layered]), rows[layered]
        keys, ranks, layers = instances.keys.take(rows), instances.ranks.take(rows), instances.layers.take(rows)
        order = _stable_order(keys, ranks, layers)
        runs = np.count_nonzero(np.diff(keys.take(order)))
        # Props of many sizes would take a draw each. Then sort by octave, so only twice the area is sure to lie below.
        if runs > _MAX_LAYERED_RUNS and runs > _MAX_LAYERED_RUNS + np.count_nonzero(np.bincount(keys)):
            order = _stable_order(layers, keys, ranks, layers // LAYERS_PER_OCTAVE)
        return np.concatenate([plain, rows.take(order)])


class BlendedProps(PropQueue):
    """The camera's blended primitives, from far to near."""
