"""Finds decals: geometries that are coplanar with another surface of their model, like a sign on a wall."""

from collections.abc import Iterator

import numpy as np

from ecsworld.gltf.model import Geometry, Model
from ecsworld.maths import Array
from ecsworld.props.models.parts import Part

_MAX_PARTS = 2048
_MAX_SAMPLED = 1 << 16
"""Triangles, shared evenly among the parts."""
_MAX_COMPARED = 2048
_BATCH = 128
_GAP = 2e-5
"""Surfaces are coplanar if they are nearer than this fraction of the model's size."""
_INSIDE = np.array([0.29, 0.34, 0.37])
"""Barycentric coordinates of the point that is tested. The centroid would often fall on another triangle's edge."""
_OBLIQUE = np.array([0.43, 0.59, 0.68])
_KEY_SLACK = 2e-3


def find_decals(model: Model, geometries: list[Geometry], parts: list[Part]) -> frozenset[int]:
    """The geometries that overlap a larger coplanar one, or themselves. Of two of one size, the later is the decal.

    To bound the work in a large model, a few triangles of each part (probes) are tested against the largest triangles
    of all (hosts).
    """
    parts = [part for part in parts if geometries[part.geometry].mode == "triangles"][:_MAX_PARTS]
    if not parts:
        return frozenset()
    sampled = [_triangles(model, geometries[part.geometry], part, _MAX_SAMPLED // len(parts)) for part in parts]
    counts, corners = np.array([len(triangles) for triangles in sampled]), np.concatenate(sampled)
    corners -= corners[0, 0]
    corners /= max(np.abs(corners).max(), 1e-30)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas, owners = np.linalg.norm(normals, axis=1), np.repeat(np.arange(len(parts)), counts)
    normals /= np.maximum(areas, 1e-30)[:, None]

    numbers = np.array([part.geometry for part in parts])
    totals = np.array([len(geometries[number].indices) for number in numbers])
    sizes = np.log(np.bincount(owners, areas) * totals / counts + 1e-30).round(4)
    ranks = np.lexsort((numbers, -sizes)).argsort()[owners]
    two_sided = np.array([model.materials[geometries[number].material].double_sided for number in numbers])[owners]

    valid = np.flatnonzero(areas > 1e-12)
    hosts = valid[np.argsort(-areas[valid], kind="stable")[:_MAX_COMPARED]]
    probes = valid[np.argsort(_round_robin(owners[valid], len(parts)), kind="stable")[:_MAX_COMPARED]]
    found: set[int] = set()
    for probe, host in _overlaps(corners, normals, probes, hosts):
        facing = (normals[probe] * normals[host]).sum(axis=1)
        seen_together = np.where(two_sided[probe] | two_sided[host], np.abs(facing), facing) > 0.999
        upper = np.where(ranks[probe] > ranks[host], probe, host)[seen_together & (probe != host)]
        found.update(numbers[np.unique(owners[upper])].tolist())
    return frozenset(found)


def _triangles(model: Model, geometry: Geometry, part: Part, most: int) -> Array:
    """(triangles, 3, 3), in the model's space."""
    triangles = geometry.indices.reshape(-1, 3)
    corners = geometry.positions[triangles[:: -(-len(triangles) // most)]].astype(np.float64)
    matrix = np.identity(4) if part.skinned else model.rest[part.node] @ part.copy
    placed: Array = corners @ matrix[:3, :3].T + matrix[:3, 3]
    # A mirrored part shows the same side, so its winding is turned back.
    return placed[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else placed


def _overlaps(corners: Array, normals: Array, probes: Array, hosts: Array) -> Iterator[tuple[Array, Array]]:
    """In batches, each probe that has a point in a host, and that host."""
    # Coplanar triangles have the same key. A batch is tested only against hosts that are near it in key and along a
    # line.
    keys = np.abs(((_OBLIQUE - corners[:, 0]) * normals).sum(axis=1))
    along = corners @ _OBLIQUE
    probes = probes[np.lexsort((along[probes, 0], keys[probes] // _KEY_SLACK))]
    host_keys, lows, highs = keys[hosts], along[hosts].min(axis=1) - _GAP, along[hosts].max(axis=1) + _GAP
    planes = _planes(corners[hosts], normals[hosts])
    for start in range(0, len(probes), _BATCH):
        batch = probes[start : start + _BATCH]
        alike = (host_keys > keys[batch].min() - _KEY_SLACK) & (host_keys < keys[batch].max() + _KEY_SLACK)
        near = np.flatnonzero(alike & (lows <= along[batch].max()) & (highs >= along[batch].min()))
        probe, host = _points_in_triangles(_INSIDE @ corners[batch], planes.take(near, axis=2))
        yield batch[probe], hosts[near[host]]


def _round_robin(owners: Array, parts: int) -> Array:
    """Sort keys that take a triangle from each part in turn, spread evenly through each part."""
    counts = np.bincount(owners, minlength=parts)
    places = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    order: Array = places * 0.6180339887 % 1 * counts[owners]
    return order


def _planes(corners: Array, normals: Array) -> Array:
    """(4, 4, triangles): each triangle's own plane, then one through each edge, facing inwards."""
    inwards = np.cross(normals[:, None], np.roll(corners, -1, axis=1) - corners)
    inwards /= np.linalg.norm(inwards, axis=2, keepdims=True)
    directions, points = np.concatenate([normals[:, None], inwards], axis=1), corners[:, [0, 0, 1, 2]]
    offsets = -(directions * points).sum(axis=2, keepdims=True)
    return np.concatenate([directions, offsets], axis=2).transpose(1, 2, 0).astype(np.float32, order="C")


def _points_in_triangles(points: Array, planes: Array) -> tuple[Array, Array]:
    distances = np.column_stack([points, np.ones(len(points))]).astype(np.float32) @ planes
    inside = (np.abs(distances[0]) < _GAP) & (distances[1:].min(axis=0) > 1e-6)
    point, triangle = inside.nonzero()
    return point, triangle
