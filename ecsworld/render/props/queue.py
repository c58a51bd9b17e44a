"""Culls and sorts the primitives that a pass draws, and uploads their instance records."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ecsworld.gpu.texture import FloatTexture
from ecsworld.maths import Array
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.constants import INSTANCE_TEXELS, MAX_SORTED_PRIMITIVES
from ecsworld.render.props.instances import PropInstances
from ecsworld.render.props.kernels import LAYERS_PER_OCTAVE, cull, write_records
from ecsworld.render.props.styles import UNLAYERED

_MAX_LAYERED_RUNS = 64


class PropQueue:
    def __init__(self, table: PrimitiveTable, instances: PropInstances) -> None:
        self._table, self._instances = table, instances
        self._found = np.zeros(0, np.int64)
        self.rows = self._found
        self.records = FloatTexture()

    def fill(
        self, passes: int, eye: Array, planes: Array, reach: float, min_size: float = 0.0, far_to_near: bool = False
    ) -> None:
        """Culls, and orders what is left by batch, or by distance."""
        table, instances = self._table, self._instances
        self.rows = self._found[:0]
        if not len(table):
            return
        if len(self._found) < instances.end:
            self._found = np.zeros(len(instances.live), np.int64)
        columns = instances.passes[: instances.end], table.transform_rows, table.boxes
        rows = self._found[: cull(*columns, passes, eye, planes, float(reach), float(min_size), self._found)]
        if not len(rows):
            return
        if far_to_near:
            self.rows = rows[_far_to_near(table.boxes[rows], eye)]
        else:
            self.rows = self._in_order(rows)
        records = np.empty((len(rows), INSTANCE_TEXELS * 4), np.float32)
        write_records(self.rows, table.matrices, instances.overrides, instances.pose_texels, eye, records)
        self.records.fill(records)

    def runs(self, first: int = 0, end: int | None = None) -> Iterator[tuple[int, int, int]]:
        """The key, first record and count of each run that one instanced draw can take."""
        keys = self._instances.keys.take(self.rows[first:end])
        if len(keys):
            for start, stop in pairwise([0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(keys)]):
                yield keys.item(start), first + start, stop - start

    def _in_order(self, rows: Array) -> Array:
        return rows.take(self._instances.keys.take(rows).argsort(kind="stable"))


def _far_to_near(boxes: Array, eye: Array) -> Array:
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
        layered = (instances.layers.take(rows) > 0) & (instances.ranks.take(rows) != UNLAYERED)
        self.first_layered = len(rows) - int(np.count_nonzero(layered))
        if self.first_layered == len(rows):
            return super()._in_order(rows)
        plain, rows = super()._in_order(rows[~layered]), rows[layered]
        keys, ranks, layers = instances.keys.take(rows), instances.ranks.take(rows), instances.layers.take(rows)
        order = np.lexsort((keys, ranks, layers))
        runs = np.count_nonzero(np.diff(keys.take(order)))
        # Props of many sizes would take a draw each. Then sort by octave, so only twice the area is sure to lie below.
        if runs > _MAX_LAYERED_RUNS and runs > _MAX_LAYERED_RUNS + np.count_nonzero(np.bincount(keys)):
            order = np.lexsort((layers, keys, ranks, layers // LAYERS_PER_OCTAVE))
        return np.concatenate([plain, rows.take(order)])


class BlendedProps(PropQueue):
    """The camera's blended primitives, from far to near."""
