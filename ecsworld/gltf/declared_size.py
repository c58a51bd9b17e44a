"""Checks a model's declared sizes against the limits, before any memory is allocated."""

import pygltflib as gltf

from ecsworld.gltf import limits
from ecsworld.gltf.accessors import WIDTHS
from ecsworld.gltf.hierarchy import Hierarchy


def check_declared_size(document: gltf.GLTF2, hierarchy: Hierarchy) -> None:
    """Counts the scene's meshes and their buffers. `LoadContext.spend` counts the rest as it is read."""
    meshes = {document.nodes[index].mesh for index, row in hierarchy.row_of.items() if row < hierarchy.scene_size}
    size, buffers = 0, set()
    for primitive in (primitive for mesh in meshes - {None} for primitive in document.meshes[mesh].primitives):
        morphs = (index for target in primitive.targets for index in target.values())
        for index in (primitive.indices, *primitive.attributes.values(), *morphs):
            # One that is past its own limit gets its own message.
            if index is not None and (accessor := document.accessors[index]).count <= limits.ELEMENTS:
                size += accessor.count * WIDTHS.get(accessor.type, 0) * 4
                if accessor.bufferView is not None:
                    buffers.add(document.bufferViews[accessor.bufferView].buffer)
    lengths = (document.buffers[index].byteLength or 0 for index in buffers)
    size += sum(length for length in lengths if length <= limits.FILE_BYTES)
    limits.check("meshes", "bytes of decoded data", size, limits.DECODED_BYTES)
