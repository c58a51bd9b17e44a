"""Flattens a model into parts. Each part becomes one primitive of a prop."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ecsworld.geometry.origins import NO_SHIFT, Origin, from_origins, origin_near, shifted
from ecsworld.gltf import is_skinned
from ecsworld.gltf.model import Geometry, Model
from ecsworld.maths import Array

_ONCE = np.identity(4)[None]


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A geometry at a node, or at one of that node's GPU instances."""

    node: int
    geometry: int
    copy: Array
    """The matrix from its geometry's space to the node's. It does not apply to a skinned part."""
    skinned: bool
    origin: Origin
    """What has been subtracted from its geometry's positions. It is the same for all parts of one skin."""


def list_parts(model: Model) -> tuple[list[Geometry], list[Part]]:
    numbers: dict[tuple[Geometry, Origin], int] = {}
    parts, of_skin = [], _skin_origins(model)
    of_geometry = {geometry: _origin([geometry]) for mesh in model.meshes for geometry in mesh}
    for index, node in enumerate(model.nodes):
        for geometry in model.meshes[node.mesh] if node.mesh is not None else ():
            skinned = is_skinned(node, geometry)
            origin = of_skin[node.skin] if skinned else of_geometry[geometry]
            number = numbers.setdefault((geometry, origin), len(numbers))
            copies = _ONCE if node.instances is None else node.instances
            if origin != NO_SHIFT and not skinned:
                copies = from_origins(copies, np.array([origin]))
            parts += [Part(index, number, copy, skinned, origin) for copy in copies]
    return [_from_origin(geometry, origin) for geometry, origin in numbers], parts


def _skin_origins(model: Model) -> dict[int | None, Origin]:
    moved: dict[int | None, set[Geometry]] = {}
    for node in model.nodes:
        if node.mesh is not None and node.skin is not None:
            moved.setdefault(node.skin, set()).update(g for g in model.meshes[node.mesh] if is_skinned(node, g))
    return {skin: _origin(geometries) for skin, geometries in moved.items()}


def _origin(geometries: Iterable[Geometry]) -> Origin:
    return origin_near(corner.tolist() for each in geometries for corner in (each.bounds.min, each.bounds.max))


def _from_origin(geometry: Geometry, origin: Origin) -> Geometry:
    if origin == NO_SHIFT:
        return geometry
    bounds = replace(geometry.bounds, min=geometry.bounds.min - origin, max=geometry.bounds.max - origin)
    return replace(geometry, positions=shifted(geometry.positions, origin), bounds=bounds)
