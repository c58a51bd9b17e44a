"""Applies morph targets and skinning to a collision mesh, and refits its BVH."""

import math
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine
from ecsworld.maths import Array
from ecsworld.physics.bvh import BvhForest, build_bvh, fit_boxes
from ecsworld.physics.hidden_parts import HIDDEN_FRACTION
from ecsworld.physics.vectors import Triple, cross, dot, subtract


class Deformable(NamedTuple):
    """A mesh's tree as it was modelled, and what moves its points. Only the tree's boxes change with a pose."""

    rest: BvhForest
    morphs: Array
    """Displacements, by target and point."""
    joints: Array
    """A row for each point, or no rows if it has no skin."""
    weights: Array
    used_joints: Array
    widths: Array
    """Each triangle's squared width in the rest pose."""


def deformable(
    points: Array, indices: Array, morphs: Array | None, joints: Array | None, weights: Array | None
) -> Deformable:
    rest = build_bvh([(points, indices)])
    widths = np.empty(len(rest.triangles), np.float32)
    _measure(rest.points, rest.triangles, widths)
    if joints is None or weights is None:
        joints, weights = np.zeros((0, 4), np.uint16), np.zeros((0, 4), np.float32)
    morphs = np.zeros((0, len(points), 3), np.float32) if morphs is None else morphs
    # numba would compile the kernel again for read-only arrays.
    morphs, joints, weights = [np.require(array, requirements=("C", "W")) for array in (morphs, joints, weights)]
    return Deformable(rest, morphs, joints, weights, np.unique(joints[weights > 0]), widths)


def blank_pose(mesh: Deformable) -> BvhForest:
    rest = mesh.rest
    return rest._replace(boxes=rest.boxes.copy(), points=rest.points.copy(), triangles=rest.triangles.copy())


def largest_scale(mesh: Deformable, palette: Array) -> float:
    """The largest scale on any axis of any joint that moves the mesh; 1 without a skin."""
    return _largest_scale(mesh.used_joints, palette) if len(mesh.joints) else 1.0


def deform(
    mesh: Deformable, amounts: Array, palette: Array, mirror: bool, full_scale: float, min_width: float, out: BvhForest
) -> None:
    """amounts has a row for each morph target, and palette three for each joint. mirror negates x afterwards.

    A triangle is left out once it is narrower than min_width, and a tiny fraction of its size at full_scale.
    """
    _move_points(mesh.rest.points, mesh.morphs, amounts, mesh.joints, mesh.weights, palette, mirror, out.points)
    _refit(mesh.rest.triangles, mesh.widths, (HIDDEN_FRACTION * full_scale) ** 2, min_width**2, *out[:4])


@kernel
def _move_points(
    rest: Array, morphs: Array, amounts: Array, joints: Array, weights: Array, palette: Array, mirror: bool, out: Array
) -> None:
    for n in range(len(rest)):
        x, y, z = _point(rest, n)
        for target in range(len(morphs)):
            amount = amounts[target, 0]
            if amount != 0:
                x += amount * morphs[target, n, 0]
                y += amount * morphs[target, n, 1]
                z += amount * morphs[target, n, 2]
        if len(joints):
            point = x, y, z
            x = y = z = 0.0
            for slot in range(joints.shape[1]):
                weight = weights[n, slot]
                if weight != 0:
                    row = 3 * joints[n, slot]
                    x += weight * _along(palette, row, point)
                    y += weight * _along(palette, row + 1, point)
                    z += weight * _along(palette, row + 2, point)
        out[n, 0], out[n, 1], out[n, 2] = -x if mirror else x, y, z


@kernel
def _refit(
    source: Array,
    widths: Array,
    fraction: float,
    min_width: float,
    boxes: Array,
    links: Array,
    points: Array,
    triangles: Array,
) -> None:
    """fraction and min_width are squared, as widths are. A triangle is left out by giving it no area."""
    for t in range(len(source)):
        shown = _squared_width(points, source, t) >= min(widths[t] * fraction, min_width)
        for corner in range(3):
            triangles[t, corner] = source[t, corner * shown]
    fit_boxes(points, triangles, links, boxes, len(boxes))


@kernel
def _measure(points: Array, triangles: Array, widths: Array) -> None:
    for t in range(len(triangles)):
        widths[t] = _squared_width(points, triangles, t)


@kernel
def _largest_scale(joints: Array, palette: Array) -> float:
    largest = 0.0
    for joint in joints:
        row = 3 * joint
        for j in range(3):
            largest = max(largest, palette[row, j] ** 2 + palette[row + 1, j] ** 2 + palette[row + 2, j] ** 2)
    return math.sqrt(largest)


@routine
def _along(palette: Array, row: int, point: Triple) -> float:
    return float(palette[row, 0] * point[0] + palette[row, 1] * point[1] + palette[row, 2] * point[2] + palette[row, 3])


@routine
def _squared_width(points: Array, triangles: Array, t: int) -> float:
    """The square of a triangle's height above its longest side."""
    a, b, c = _point(points, triangles[t, 0]), _point(points, triangles[t, 1]), _point(points, triangles[t, 2])
    one, two, three = subtract(b, a), subtract(c, b), subtract(a, c)
    face = cross(one, two)
    return dot(face, face) / max(max(dot(one, one), dot(two, two)), max(dot(three, three), 1e-300))


@routine
def _point(points: Array, index: int) -> Triple:
    return np.float64(points[index, 0]), np.float64(points[index, 1]), np.float64(points[index, 2])
