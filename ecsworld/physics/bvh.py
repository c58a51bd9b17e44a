"""Bounding volume hierarchies (BVHs): trees of axis-aligned boxes over a mesh's triangles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine, signed
from ecsworld.maths import Array

LEAF_SIZE = 6
"""The most triangles in a leaf."""
_MAX_SPATIAL_DEPTH = 40
"""Below this a node is split into equal halves, so that no mesh can outgrow the stack."""
STACK_SIZE = _MAX_SPATIAL_DEPTH + 40


class BvhForest(NamedTuple):
    """The trees of several meshes, in shared arrays."""

    boxes: Array
    links: Array
    """A leaf's first triangle and how many it has; or a node's first child, of two, and 0."""
    points: Array
    triangles: Array
    roots: list[int]
    """Each mesh's node, or -1 if it has no triangles."""


def build_bvh(meshes: Sequence[tuple[Array, Array]]) -> BvhForest:
    """Each mesh is its points, and three indices a triangle."""
    first_points = np.cumsum([0, *(len(points) for points, _ in meshes)]).tolist()
    ends = np.cumsum([0, *(indices.size // 3 for _, indices in meshes)], dtype=np.int64)
    points = np.concatenate([np.zeros((0, 3)), *(points for points, _ in meshes)], dtype=np.float32)
    listed = [indices.reshape(-1, 3).astype(np.int32) + first_points[n] for n, (_, indices) in enumerate(meshes)]
    triangles = np.concatenate([np.zeros((0, 3), np.int32), *listed])
    boxes, links = np.empty((2 * len(triangles), 6), np.float32), np.empty((2 * len(triangles), 2), np.int32)
    roots, middles = np.empty(len(meshes), np.int64), np.empty((len(triangles), 3), np.float32)
    count = _build_nodes(points, triangles, ends, middles, np.empty((STACK_SIZE, 2), np.int64), boxes, links, roots)
    return BvhForest(boxes[:count].copy(), links[:count].copy(), points, triangles, roots.tolist())


def cube_bvh() -> BvhForest:
    """The cube from (0, 0, 0) to (1, 1, 1), facing outwards."""
    quads = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
    return build_bvh([(np.array(list(np.ndindex(2, 2, 2))), quads[:, [0, 1, 2, 0, 2, 3]])])


@kernel
def _build_nodes(
    points: Array, triangles: Array, ends: Array, middles: Array, stack: Array, boxes: Array, links: Array, roots: Array
) -> int:
    """Reorders the triangles so that each leaf's lie together. Returns the number of nodes."""
    for t in range(len(triangles)):
        for i in range(3):
            middles[t, i] = (points[triangles[t, 0], i] + points[triangles[t, 1], i] + points[triangles[t, 2], i]) / 3
    count = 0
    for mesh in range(len(roots)):
        roots[mesh] = -1
        if ends[mesh] == ends[mesh + 1]:
            continue
        roots[mesh], links[count, 0], links[count, 1] = count, ends[mesh], ends[mesh + 1] - ends[mesh]
        stack[0, 0], stack[0, 1], waiting = count, 0, 1
        count += 1
        while waiting:
            waiting -= 1
            node, depth = stack[waiting, 0], stack[waiting, 1]
            first, size = links[node, 0], links[node, 1]
            if size <= LEAF_SIZE:
                continue
            left = _partition(triangles, middles, first, first + size) - first if depth < _MAX_SPATIAL_DEPTH else 0
            if left == 0 or left == size:
                left = size // 2
            links[node, 0], links[node, 1] = count, 0
            links[count, 0], links[count, 1] = first, left
            links[count + 1, 0], links[count + 1, 1] = first + left, size - left
            for _ in range(2):
                stack[waiting, 0], stack[waiting, 1] = count, depth + 1
                waiting, count = waiting + 1, count + 1
    fit_boxes(points, triangles, links, boxes, count)
    return count


@routine
def fit_boxes(points: Array, triangles: Array, links: Array, boxes: Array, count: int) -> None:
    # Children come after their parents, so going backwards finds their boxes ready.
    for node in range(count - 1, -1, -1):
        first, size = links[node, 0], links[node, 1]
        for i in range(3):
            low, high = np.float32(np.inf), np.float32(-np.inf)
            for t in range(first, first + size):
                a, b, c = points[triangles[t, 0], i], points[triangles[t, 1], i], points[triangles[t, 2], i]
                low, high = min(min(low, a), min(b, c)), max(max(high, a), max(b, c))
            for child in range(first, first + 2 * (size == 0)):
                low, high = min(low, boxes[child, i]), max(high, boxes[child, i + 3])
            boxes[node, i], boxes[node, i + 3] = low, high


@routine
def _partition(triangles: Array, middles: Array, first: int, end: int) -> int:
    """Divides triangles at the middle of their longest extent. Returns where the second part starts."""
    axis, longest, split = 0, -1.0, 0.0
    for i in range(3):
        low, high = np.inf, -np.inf
        for t in range(first, end):
            low, high = min(low, middles[t, i]), max(high, middles[t, i])
        if high - low > longest:
            axis, longest, split = i, high - low, (low + high) / 2
    border = signed(first)
    for t in range(first, end):
        if middles[t, axis] < split:
            for i in range(3):
                middles[t, i], middles[border, i] = middles[border, i], middles[t, i]
                triangles[t, i], triangles[border, i] = triangles[border, i], triangles[t, i]
            border += 1
    return border
