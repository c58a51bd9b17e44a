"""Index buffers that list a blended primitive's triangles from far to near."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ecsworld.gltf.model import Geometry
from ecsworld.gpu.buffer import Buffer
from ecsworld.maths import Array
from ecsworld.render.props.kernels import sort_scratch, sort_triangles

TRIANGLES_PER_FRAME = 60_000
"""The primitives that have waited longest go first."""
TOLERANCE = 0.01
"""An order is kept until the eye has moved, relative to the primitive, by this fraction of their distance."""
JOINT_TOLERANCE = 0.1
"""Or until a joint has turned by about this many radians, or moved by this fraction of the primitive's size."""
SKINNING_COST = 4
"""Skinning a vertex takes as long as sorting this many triangles."""
MAX_PLANE_SORTED = 64
"""Up to this many triangles are also sorted by their planes. So few are large, so their centroids say little."""
PLANES_COST = 8_000


class SortRequest(NamedTuple):
    geometry: Geometry
    to_eye: Array
    """The 3x4 matrix that takes it to the eye's space."""
    joints: Array | None
    """The 3x4 matrices of its skin, which apply first."""


@dataclass(slots=True)
class _Order:
    geometry: Geometry
    indices: Buffer
    sorted_for: SortRequest | None = None
    waited: int = 0


class TriangleOrders:
    def __init__(self) -> None:
        self._orders: dict[int, _Order] = {}
        self._bins = sort_scratch()

    def update(self, requests: dict[int, SortRequest], unlimited: bool) -> None:
        """requests is by row of the PrimitiveTable."""
        for row, order in list(self._orders.items()):
            if row not in requests or requests[row].geometry is not order.geometry:
                self._orders.pop(row).indices.delete()
        stale = []
        for row, now in requests.items():
            if row not in self._orders:
                self._orders[row] = _Order(now.geometry, Buffer())
            order = self._orders[row]
            if order.sorted_for is None or _differs(now, order.sorted_for, exactly=unlimited):
                order.waited += 1
                stale.append((order, now))
        spent = 0
        for order, now in sorted(stale, key=lambda pair: -pair[0].waited):
            if spent >= TRIANGLES_PER_FRAME and not unlimited:
                return
            geometry = order.geometry
            depths, indices = np.empty(len(geometry.indices) // 3), np.empty_like(geometry.indices)
            # numba would compile the kernel again for read-only arrays.
            positions, source = (
                np.require(array, requirements=("C", "W")) for array in (_positions(now), geometry.indices)
            )
            sort_triangles(positions, source, now.to_eye, depths, self._bins, indices)
            if 2 < len(depths) <= MAX_PLANE_SORTED:
                triangles = indices.reshape(-1, 3)
                indices = triangles[_by_planes(positions[triangles] @ now.to_eye[:, :3].T + now.to_eye[:, 3])].ravel()
                spent += PLANES_COST
            order.indices.replace(indices)
            order.sorted_for, order.waited = now, 0
            spent += len(depths) + SKINNING_COST * len(positions) * (now.joints is not None)

    def indices(self, row: int) -> Buffer | None:
        order = self._orders.get(row)
        return None if order is None or order.sorted_for is None else order.indices


def _differs(now: SortRequest, then: SortRequest, exactly: bool) -> bool:
    if (np.abs(now.to_eye - then.to_eye) > (0 if exactly else TOLERANCE * np.abs(now.to_eye).max(axis=0))).any():
        return True
    if now.joints is None or then.joints is None or now.joints.shape != then.joints.shape:
        return now.joints is not then.joints
    size = (now.geometry.bounds.max - now.geometry.bounds.min).max()
    slack = 0 if exactly else JOINT_TOLERANCE * np.abs(now.joints[..., :3]).max() * np.array([1, 1, 1, size])
    return bool((np.abs(now.joints - then.joints) > slack).any())


def _by_planes(corners: Array) -> Array:
    """Refines a rough far-to-near order of triangles, by the plane tests of Newell's algorithm (1972)."""
    count = len(corners)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    offsets = (normals * corners[:, 0]).sum(axis=1, keepdims=True)
    # For each corner, plane and triangle: how far the corner is beyond the plane, as a part of the eye's distance.
    beyond = normals @ corners.transpose(1, 2, 0) / np.where(offsets == 0, np.inf, offsets) - 1
    cannot_hide = (beyond.min(axis=0) > -1e-5).T | (beyond.max(axis=0) < 1e-5)
    # Nor can it if they are apart on the screen: wholly outside a plane through the eye and an edge.
    edges = np.cross(corners, np.roll(corners, -1, axis=1)).transpose(1, 0, 2) * np.sign(offsets)
    apart = ((edges[:, None] @ corners.transpose(1, 2, 0)).max(axis=1) <= 0).any(axis=0)
    cannot_hide |= apart | apart.T
    precedes = cannot_hide & ~cannot_hide.T
    if not np.tril(precedes).any():
        return np.arange(count)
    # Where the tests do not decide, the rough order is kept.
    precedes |= np.triu(~cannot_hide & ~cannot_hide.T, 1)
    order: list[int] = []
    left = np.arange(count)
    while len(left):
        waiting_for = precedes[left][:, left].sum(axis=0)
        free = waiting_for == 0
        free[waiting_for.argmin()] = True  # This breaks a cycle.
        order += left[free].tolist()
        left = left[~free]
    return np.array(order)


def _positions(request: SortRequest) -> Array:
    """Each vertex follows only its heaviest joint, which is near enough to sort by."""
    geometry = request.geometry
    if request.joints is None or geometry.joints is None or geometry.weights is None:
        return geometry.positions
    heaviest = np.take_along_axis(geometry.joints, geometry.weights.argmax(axis=1)[:, None], axis=1)
    matrices = request.joints.take(heaviest[:, 0], axis=0)
    positions: Array = np.einsum("nij,nj->ni", matrices[..., :3], geometry.positions) + matrices[..., 3]
    return positions
