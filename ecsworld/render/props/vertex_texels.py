"""Packs morph targets and extra joints, which do not fit in vertex attributes, for prop_instance.glsl."""

import numpy as np

from ecsworld.gltf.model import Geometry
from ecsworld.maths import Array


def texel_layout(geometry: Geometry) -> tuple[int, int]:
    """The number of morph targets; and twice the sets of joints after the first, plus 1 if tangents are morphed."""
    morphs, sets = geometry.morphs, 0 if geometry.joints is None else geometry.joints.shape[1] // 4 - 1
    return (0, 2 * sets) if morphs is None else (len(morphs.positions), 2 * sets + (morphs.tangents is not None))


def vertex_texels(geometry: Geometry) -> Array | None:
    """For each vertex: each target's position, normal and perhaps tangent; then each set's joints and weights."""
    count, (targets, more) = len(geometry.positions), texel_layout(geometry)
    if not (targets or more):
        return None
    width, sets = 2 + more % 2, more // 2
    texels = np.zeros((count, targets * width + 2 * sets, 4), np.float32)
    if (morphs := geometry.morphs) is not None:
        for slot, changes in enumerate((morphs.positions, morphs.normals, morphs.tangents)):
            if changes is not None:
                texels[:, slot : targets * width : width, :3] = changes.swapaxes(0, 1)
    for slot, values in enumerate((geometry.joints, geometry.weights)):
        if sets and values is not None:
            texels[:, targets * width + slot :: 2] = values[:, 4:].reshape(count, sets, 4)
    return texels
