"""Collision meshes placed in the world, and ray, sweep and overlap queries against them."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array, Vec3
from ecsworld.physics.bvh import STACK_SIZE, BvhForest, cube_bvh
from ecsworld.physics.distances import nearest_distance
from ecsworld.physics.sweep import Box
from ecsworld.physics.tracing import FRONT_RAY, OVERLAP, RAY, SWEEP, trace

_FULL_MOTION = math.nextafter(1.0, 2.0)
_AXES = [Vec3(*way) for way in (*-np.identity(3)[[1, 0, 2]], *np.identity(3))]
_cube = functools.cache(cube_bvh)


class CollisionShape(NamedTuple):
    key: int
    """An id that the caller chooses, and that contacts report."""
    forest: BvhForest
    root: int
    matrix: Array


class Contact(NamedTuple):
    fraction: float
    """Of the motion, up to the contact; for an overlap, minus the depth."""
    normal: Vec3
    key: int | None = None
    """The shape's; None for a block."""
    back_face: bool = False
    """Whether a ray hit the back of a triangle."""
    triangle: int = -1
    """In the shape's forest."""


def box_shape(key: int, box: Box, matrix: Array) -> CollisionShape:
    x, y, z = box[:3]
    stretch = (box[3] - x, 0, 0, x), (0, box[4] - y, 0, y), (0, 0, box[5] - z, z), (0, 0, 0, 1)
    return CollisionShape(key, _cube(), 0, matrix @ np.array(stretch))


class CollisionShapes:
    """A set of shapes to query. A body is given by its feet, width and height."""

    def __init__(self, shapes: Iterable[CollisionShape]) -> None:
        groups: dict[int, list[CollisionShape]] = {}
        for shape in shapes:
            groups.setdefault(id(shape.forest), []).append(shape)
        self._groups = [
            (group, np.array([shape.root for shape in group], np.int64), np.array([shape.matrix for shape in group]))
            for group in groups.values()
        ]
        self._stack = np.empty(STACK_SIZE, np.int64)

    def ray(self, start: Vec3, motion: Vec3) -> Contact | None:
        """A box that the ray starts in is not hit: a box only approximates its model."""
        return self._trace(FRONT_RAY, start, motion, 0.0, 0.0)

    def sweep(self, feet: Vec3, width: float, height: float, motion: Vec3) -> Contact | None:
        return self._trace(SWEEP, feet, motion, width, height)

    def overlap(self, feet: Vec3, width: float, height: float) -> Contact | None:
        """The deepest overlap. Its normal points out."""
        return self._trace(OVERLAP, feet, Vec3(), width, height)

    def distance(self, point: Vec3, reach: float) -> float:
        """To the nearest triangle; infinite if none is within reach."""
        shapes = (shape for group, _, _ in self._groups for shape in group)
        where = self._stack, (point.x, point.y, point.z), float(reach)
        return min((nearest_distance(*it.forest[:4], it.root, it.matrix, *where) for it in shapes), default=math.inf)

    def encloses(self, point: Vec3, reach: float) -> bool:
        """Whether a ray along each axis, each way, meets the back of a triangle."""
        hits = (self._trace(RAY, point, way * reach, 0.0, 0.0) for way in _AXES)
        return all(hit is not None and hit.back_face for hit in hits)

    def _trace(self, mode: int, feet: Vec3, motion: Vec3, width: float, height: float) -> Contact | None:
        best, contact = _FULL_MOTION, None
        probe = (feet.x, feet.y + height / 2, feet.z), (motion.x, motion.y, motion.z), width / 2, height / 2
        for group, roots, matrices in self._groups:
            forest = group[0].forest
            how = RAY if mode == FRONT_RAY and forest is not _cube() else mode
            which, triangle, best, normal, back_face = trace(
                *forest[:4], roots, matrices, self._stack, how, *probe, best
            )
            if which >= 0:
                contact = Contact(best, Vec3(*normal), group[which].key, back_face, triangle)
        return contact
