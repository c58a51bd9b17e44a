"""Reads the local transforms and world matrices of nodes and of their GPU instances."""

from dataclasses import dataclass

import numpy as np
import pygltflib as gltf

from ecsworld.gltf import extensions, limits
from ecsworld.gltf.accessors import is_usable, read_floats, require_usable
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.errors import LoadError
from ecsworld.gltf.hierarchy import Hierarchy
from ecsworld.gltf.model import Doubles
from ecsworld.gltf.transforms import NO_ROTATION, compose, decompose, lengths, normalized

_IDENTITY = np.eye(4).reshape(-1).tolist()
INSTANCE_DEFAULTS = {"TRANSLATION": (0.0, 0.0, 0.0), "ROTATION": NO_ROTATION, "SCALE": (1.0, 1.0, 1.0)}


@dataclass(frozen=True)
class NodeTransforms:
    """A row for each node of a hierarchy."""

    translations: Doubles
    rotations: Doubles
    scales: Doubles
    local: Doubles
    world: Doubles


def read_node_transforms(context: LoadContext, hierarchy: Hierarchy) -> NodeTransforms:
    order = list(hierarchy.row_of)
    nodes = [context.document.nodes[index] for index in order]
    translations = np.array([node.translation or (0.0, 0.0, 0.0) for node in nodes]).reshape(-1, 3)
    rotations = np.array([node.rotation or NO_ROTATION for node in nodes]).reshape(-1, 4)
    scales = np.array([node.scale or (1.0, 1.0, 1.0) for node in nodes]).reshape(-1, 3)
    for row in np.flatnonzero(np.abs(lengths(rotations) - 1) > 0.01):
        context.warn(f"nodes[{order[row]}].rotation", "A rotation that is not of unit length is mended.")
    rotations = normalized(rotations, NO_ROTATION)
    local = compose(translations, rotations, scales)

    # Some exporters write an identity matrix as well as the translation, rotation and scale.
    if rows := [row for row, node in enumerate(nodes) if node.matrix not in (None, _IDENTITY)]:
        written = np.array([nodes[row].matrix for row in rows]).reshape(-1, 4, 4).transpose(0, 2, 1)
        for at in np.flatnonzero(np.abs(written[:, 3] - (0, 0, 0, 1)).max(axis=1) > 1e-4):
            context.warn(f"nodes[{order[rows[at]]}].matrix", "A last row other than 0, 0, 0, 1 is ignored.")
        local[rows, :3] = written[:, :3]
        translations[rows], rotations[rows], scales[rows] = decompose(local[rows])

    world = _world_matrices(local, hierarchy)
    if not is_usable(world):
        first = next(index for index, matrix in zip(order, world, strict=True) if not is_usable(matrix))
        raise LoadError(f"nodes[{first}]", f"with its parents, it moves or scales past {limits.MAGNITUDE:g}")
    return NodeTransforms(translations, rotations, scales, local, world)


def _world_matrices(local: Doubles, hierarchy: Hierarchy) -> Doubles:
    world = local.copy()
    parents, depths = np.array(hierarchy.parents, int), np.array(hierarchy.depths, int)
    for depth in range(2, depths.max(initial=0) + 1):
        rows = np.flatnonzero(depths == depth)
        world[rows] = world[parents[rows]] @ local[rows]
    return world


def read_instances(context: LoadContext, node: gltf.Node, place: str) -> Doubles | None:
    attributes = node.extensions.get(extensions.INSTANCING, {}).get("attributes")
    if not attributes:
        return None
    place = f"{place}.extensions.{extensions.INSTANCING}"
    counts = {context.document.accessors[index].count for index in attributes.values()}
    if len(counts) > 1:
        raise LoadError(place, f"its attributes differ in length: {min(counts)} and {max(counts)}")
    count = counts.pop()
    limits.check(place, "instances", count, limits.DRAWN_PRIMITIVES)
    context.spend(place, count * 128)
    parts = []
    for name, default in INSTANCE_DEFAULTS.items():
        values = np.tile(default, (count, 1))
        if name in attributes:
            values[:] = read_floats(context, attributes[name], (f"VEC{len(default)}",), f"{place}.{name}")
            require_usable(values, f"{place}.{name}")
        parts.append(values)
    return compose(parts[0], normalized(parts[1], NO_ROTATION), parts[2])
