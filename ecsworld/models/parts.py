"""The things that one placement of a model draws."""

from dataclasses import dataclass

import numpy as np

from ecsworld.gltf import is_skinned
from ecsworld.gltf.model import Geometry, Model
from ecsworld.voxel.layout import Array

_ONCE = np.identity(4)[None]


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A geometry at a node, or at one of that node's GPU instances."""

    node: int
    geometry: int
    copy: Array
    """The instance's matrix within the node."""
    skinned: bool


def list_parts(model: Model) -> tuple[list[Geometry], list[Part]]:
    numbers: dict[Geometry, int] = {}
    parts = []
    for index, node in enumerate(model.nodes):
        for geometry in model.meshes[node.mesh] if node.mesh is not None else ():
            number, skinned = numbers.setdefault(geometry, len(numbers)), is_skinned(node, geometry)
            parts += [
                Part(index, number, copy, skinned) for copy in (_ONCE if node.instances is None else node.instances)
            ]
    return list(numbers), parts
