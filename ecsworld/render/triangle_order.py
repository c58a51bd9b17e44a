"""Index buffers that list a blended primitive's triangles from far to near."""

from dataclasses import dataclass

import numpy as np

from ecsworld.gltf.model import Geometry
from ecsworld.gpu.buffer import Buffer
from ecsworld.render.instances import sort_scratch, sort_triangles
from ecsworld.voxel.layout import Array

BUDGET = 60_000
"""Triangles sorted in a frame. The primitives that have waited longest go first."""
TOLERANCE = 0.01
"""An order stands until the eye has moved, relative to the primitive, by this part of their distance."""


@dataclass(slots=True)
class _Order:
    geometry: Geometry
    indices: Buffer
    to_eye: Array | None = None
    waited: int = 0


class TriangleOrders:
    def __init__(self) -> None:
        self._orders: dict[int, _Order] = {}
        self._bins = sort_scratch()

    def update(self, wanted: dict[int, tuple[Geometry, Array]], unlimited: bool) -> None:
        """wanted gives, by row, the geometry and the 3x4 matrix that takes it to the eye's space."""
        for row, order in list(self._orders.items()):
            if row not in wanted or wanted[row][0] is not order.geometry:
                self._orders.pop(row).indices.delete()
        stale = []
        for row, (geometry, to_eye) in wanted.items():
            if row not in self._orders:
                self._orders[row] = _Order(geometry, Buffer())
            order = self._orders[row]
            slack = 0 if unlimited else TOLERANCE * np.abs(to_eye).max(axis=0)
            if order.to_eye is None or (np.abs(to_eye - order.to_eye) > slack).any():
                order.waited += 1
                stale.append((order, to_eye))
        spent = 0
        for order, to_eye in sorted(stale, key=lambda pair: -pair[0].waited):
            if spent >= BUDGET and not unlimited:
                return
            geometry = order.geometry
            depths, indices = np.empty(len(geometry.indices) // 3), np.empty_like(geometry.indices)
            # numba would compile the kernel again for read-only arrays.
            positions, source = (
                np.require(array, requirements=("C", "W")) for array in (geometry.positions, geometry.indices)
            )
            sort_triangles(positions, source, to_eye, depths, self._bins, indices)
            order.indices.replace(indices)
            order.to_eye, order.waited = to_eye, 0
            spent += len(depths)

    def indices(self, row: int) -> Buffer | None:
        order = self._orders.get(row)
        return None if order is None or order.to_eye is None else order.indices
