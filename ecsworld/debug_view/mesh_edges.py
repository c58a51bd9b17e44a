"""Chooses triangles from a collision mesh, and finds the edges that show its shape."""

import numpy as np

from ecsworld.debug_view.boxes import box_distances
from ecsworld.maths import Array
from ecsworld.physics.bvh import LEAF_SIZE, BvhForest

_FLAT_COSINE = 0.999999
_HASH_FACTORS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


def triangle_span(forest: BvhForest, root: int) -> slice:
    """A tree's triangles lie together, from those of its first leaf to those of its last."""
    links, first, last = forest.links, root, root
    while not links.item(first, 1):
        first = links.item(first, 0)
    while not links.item(last, 1):
        last = links.item(last, 0) + 1
    return slice(links.item(first, 0), links.item(last, 0) + links.item(last, 1))


def nearest_triangles(forest: BvhForest, root: int, matrix: Array, limit: int) -> Array:
    """The indices of up to limit triangles, from the leaves that the matrix takes nearest to the origin.

    It goes down the tree a level at a time and keeps only the nearest nodes, so its cost follows the limit.
    """
    nodes, basis = np.array([root]), matrix[:3, :3].T
    while True:
        boxes = forest.boxes[nodes].astype(np.float64)
        centres, extents = (boxes[:, 3:] + boxes[:, :3]) / 2, (boxes[:, 3:] - boxes[:, :3]) / 2
        distances = box_distances(centres @ basis + matrix[:3, 3], extents @ np.abs(basis))
        nodes = nodes[np.argsort(distances)[: max(2 * limit // LEAF_SIZE, 1)]]
        firsts, counts = forest.links[nodes].T
        if counts.all():
            slots = np.arange(LEAF_SIZE)
            found: Array = (firsts[:, None] + slots)[slots < counts[:, None]]
            return found[:limit]
        children = firsts[counts == 0]
        nodes = np.concatenate([nodes[counts > 0], children, children + 1])


def crease_edges(triangles: Array) -> Array:
    """Each edge once, without those inside a flat face, such as a quad's diagonal. triangles is (count, 3, 3)."""
    normals = np.cross(*(triangles[:, 1:] - triangles[:, :1]).astype(np.float64).swapaxes(0, 1))
    areas = np.linalg.norm(normals, axis=1)
    triangles, normals = triangles[areas > 0], normals[areas > 0] / areas[areas > 0, None]
    # A model repeats a vertex for each normal that it has, so edges are matched by where their ends are.
    ends = _hashes(triangles)
    keys = (ends + np.roll(ends, -1, axis=1)).ravel()
    order = np.argsort(keys)
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    faces = order // 3
    cosines = np.einsum("ij,ij->i", normals[faces], normals[faces[firsts].repeat(counts)])
    is_crease = (counts == 1) | np.logical_or.reduceat(cosines < _FLAT_COSINE, firsts)
    face, corner = np.divmod(order[firsts[is_crease]], 3)
    return np.stack([triangles[face, corner], triangles[face, (corner + 1) % 3]], axis=1)


def _hashes(points: Array) -> Array:
    """Adding 0 turns -0 into 0. The last steps keep the sums of different pairs of hashes apart."""
    mixed = (points.astype(np.float32) + np.float32(0)).view(np.uint32).astype(np.uint64) @ _HASH_FACTORS
    mixed = (mixed ^ mixed >> np.uint64(31)) * _HASH_FACTORS[0]
    hashes: Array = mixed ^ mixed >> np.uint64(29)
    return hashes
