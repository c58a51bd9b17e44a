"""A model's rest pose (default morph weights and skinning, with no clip playing) and its bounds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gltf import limits
from ecsworld.gltf.model import Bounds, Doubles, Floats, Geometry, Model, Morphs, Node
from ecsworld.gltf.transforms import bounds_of, normalized, used_positions

_POINTS_AT_ONCE = 1 << 20  # bounds the memory that measuring many instances takes


def is_skinned(node: Node, geometry: Geometry) -> bool:
    """Whether joints place this geometry, in which case the node's own matrix does not."""
    return node.skin is not None and geometry.joints is not None


def posed(model: Model, node_index: int, geometry: Geometry) -> Geometry:
    """The geometry with the node's morph weights and the skin's rest pose baked in.

    The result is in model space if `is_skinned`, else in the node's space. It is `geometry` itself if
    there is nothing to apply.
    """
    node = model.nodes[node_index]
    if (morphs := geometry.morphs) is not None and node.weights.any():
        geometry = _morphed(geometry, morphs, node.weights)
    if (blended := _skinning_matrices(model, node, geometry)) is not None:
        geometry = _skinned(geometry, blended)
    return geometry


def bounds(model: Model, *, posed: bool = True, matrix: Doubles | None = None) -> Bounds:
    """The tight box around the drawn vertices, in model space or after `matrix`; all zero if there are none.

    Without `posed`, morphs and skins are ignored and every mesh is placed by its node.
    """
    corners = []
    for vertices, matrices in _geometry_instances(model, posed):
        points = vertices.T.astype(np.float64, order="C")
        matrices = matrices if matrix is None else matrix @ matrices
        step = max(_POINTS_AT_ONCE // points.shape[1], 1)
        for start in range(0, len(matrices), step):
            some = matrices[start : start + step, :3]
            turned = some[:, :, :3] @ points
            corners += [turned.min(axis=2) + some[:, :, 3], turned.max(axis=2) + some[:, :, 3]]
    return bounds_of(np.concatenate(corners) if corners else np.zeros((1, 3)))


def _geometry_instances(model: Model, in_pose: bool) -> Iterator[tuple[NDArray[Any], Doubles]]:
    """The drawn vertices of each distinct geometry, with the (n, 4, 4) matrices that take them to model space."""
    rigid: dict[Geometry, list[Doubles]] = {}
    for index, node in enumerate(model.nodes):
        if node.mesh is None:
            continue
        matrices = model.rest[index][None] if node.instances is None else model.rest[index] @ node.instances
        for geometry in model.meshes[node.mesh]:
            points = _posed_positions(model, node, geometry) if in_pose else geometry.positions
            if points is geometry.positions:
                rigid.setdefault(geometry, []).append(matrices)
            else:
                vertices = used_positions(points, geometry.indices)
                yield vertices, np.eye(4)[None] if is_skinned(node, geometry) else matrices
    for geometry, places in rigid.items():
        yield used_positions(geometry.positions, geometry.indices), np.concatenate(places)


def _posed_positions(model: Model, node: Node, geometry: Geometry) -> NDArray[Any]:
    """In 64 bits, since a skin may take them to map coordinates."""
    points: NDArray[Any] = geometry.positions
    if geometry.morphs is not None and node.weights.any():
        points = _displaced(points, geometry.morphs.positions, node.weights).clip(-limits.MAGNITUDE, limits.MAGNITUDE)
    if (blended := _skinning_matrices(model, node, geometry)) is not None:
        points = (_apply(blended[:, :, :3], points) + blended[:, :, 3]).clip(-limits.MAGNITUDE, limits.MAGNITUDE)
    return points


def _displaced(base: Floats, displacements: Floats, weights: Floats) -> Doubles:
    active = np.flatnonzero(weights)
    return base[:, :3] + np.tensordot(weights[active].astype(np.float64), displacements[active], 1)


def _skinning_matrices(model: Model, node: Node, geometry: Geometry) -> Doubles | None:
    """Each vertex's 3x4 matrix, or None if the geometry is not skinned."""
    joints, weights = geometry.joints, geometry.weights
    if node.skin is None or joints is None or weights is None:
        return None
    skin = model.skins[node.skin]
    joint_matrices = model.rest[skin.joints] @ skin.inverse_bind_matrices
    blended = np.zeros((len(joints), 3, 4))
    for slot in range(joints.shape[1]):
        blended += joint_matrices[joints[:, slot], :3] * weights[:, slot, None, None]
    # Weights in 32 bits sum to 1 only roughly, and the error would grow with the distance from the origin.
    blended /= weights.sum(axis=1, dtype=np.float64)[:, None, None]
    return blended


def _morphed(geometry: Geometry, morphs: Morphs, weights: Floats) -> Geometry:
    def moved(base: Floats | None, displacements: Floats | None) -> Doubles | None:
        return None if base is None or displacements is None else _displaced(base, displacements, weights)

    positions = _displaced(geometry.positions, morphs.positions, weights)
    normals, tangents = moved(geometry.normals, morphs.normals), moved(geometry.tangents, morphs.tangents)
    return replace(_with_vertices(geometry, positions, normals, tangents), morphs=None)


def _skinned(geometry: Geometry, blended: Doubles) -> Geometry:
    linear = blended[:, :, :3]
    # Cofactors transform normals as the inverse transpose does, and exist even where a joint has no size.
    cofactors = np.cross(linear[:, [1, 2, 0]], linear[:, [2, 0, 1]])
    mirrored = np.einsum("ni,ni->n", linear[:, 0], cofactors[:, 0]) < 0
    cofactors[mirrored] *= -1
    result = _with_vertices(
        geometry,
        _apply(linear, geometry.positions) + blended[:, :, 3],
        None if geometry.normals is None else _apply(cofactors, geometry.normals),
        None if geometry.tangents is None else _apply(linear, geometry.tangents[:, :3]),
    )
    if result.tangents is not None:
        result.tangents[mirrored, 3] *= -1
    indices = geometry.indices
    if geometry.mode == "triangles" and mirrored.any():  # no node matrix is left to say that winding flips
        corners = indices.reshape(-1, 3)
        indices = np.where(mirrored[corners[:, :1]], corners[:, [0, 2, 1]], corners).reshape(-1)
    return replace(result, indices=indices, joints=None, weights=None, morphs=None)


def _apply(matrices: Doubles, vectors: NDArray[Any]) -> Doubles:
    result: Doubles = np.einsum("nij,nj->ni", matrices, vectors)
    return result


def _with_vertices(
    geometry: Geometry, positions: Doubles, normals: Doubles | None, tangents: Doubles | None
) -> Geometry:
    """A copy with new positions, and with the new directions where they are given."""
    points = positions.clip(-limits.MAGNITUDE, limits.MAGNITUDE).astype(np.float32)
    geometry = replace(geometry, positions=points, bounds=bounds_of(used_positions(points, geometry.indices)))
    if normals is not None:
        geometry = replace(geometry, normals=normalized(normals, geometry.normals).astype(np.float32))
    if tangents is not None and geometry.tangents is not None:
        frame = geometry.tangents.copy()
        frame[:, :3] = normalized(tangents, frame[:, :3])
        geometry = replace(geometry, tangents=frame)
    return geometry
