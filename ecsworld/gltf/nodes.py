"""Reads the scene's nodes, with their meshes, skins and lights."""

import math
from typing import Any

import numpy as np
import pygltflib as gltf

from ecsworld.gltf import extensions, limits
from ecsworld.gltf.accessors import read_floats, require_usable
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.errors import LoadError
from ecsworld.gltf.hierarchy import Hierarchy
from ecsworld.gltf.materials import MaterialReader
from ecsworld.gltf.meshes import morph_target_count, read_mesh
from ecsworld.gltf.model import Floats, Geometry, GltfLight, Node, Skin
from ecsworld.gltf.node_transforms import NodeTransforms, read_instances

_MIN_CONE_GAP = 1e-3  # radians; a shader divides by the gap between the cones


class NodeReader:
    """Builds nodes, and reads each mesh, skin and light when the first node asks for it."""

    def __init__(self, context: LoadContext, hierarchy: Hierarchy, materials: MaterialReader) -> None:
        self.meshes: list[list[Geometry]] = []
        self.skins: list[Skin] = []
        self.lights: list[GltfLight] = []
        self._context = context
        self._hierarchy = hierarchy
        self._materials = materials
        self._mesh_of: dict[int, int | None] = {}
        self._skin_of: dict[int, int] = {}
        self._light_of: dict[int, int] = {}
        self._drawn_primitives = 0
        self._drawn_vertices = 0

    def read_nodes(self, transforms: NodeTransforms) -> list[Node]:
        nodes = []
        for index, row in self._hierarchy.row_of.items():
            node = self._context.document.nodes[index]
            attachments = self._attachments(node, f"nodes[{index}]") if row < self._hierarchy.scene_size else {}
            nodes.append(
                Node(
                    name=node.name or "",
                    parent=self._hierarchy.parents[row],
                    translation=transforms.translations[row],
                    rotation=transforms.rotations[row],
                    scale=transforms.scales[row],
                    matrix=transforms.local[row],
                    **attachments,
                )
            )
        return nodes

    def _attachments(self, node: gltf.Node, place: str) -> dict[str, Any]:
        light = self._light(node.extensions.get(extensions.LIGHTS, {}).get("light"))
        if node.mesh is None:
            return {"light": light}
        instances = read_instances(self._context, node, place)
        copies = 1 if instances is None else len(instances)
        if not copies or (mesh := self._mesh(node.mesh)) is None:
            return {"light": light}
        self._count_drawn(self.meshes[mesh], copies, place)
        skin = None
        if node.skin is not None and instances is not None:
            self._context.warn(place, "The skin of a node with GPU instances is ignored.")
        elif node.skin is not None:
            skin = self._skin(node.skin, self.meshes[mesh], place)
        weights = self._weights(node, place)
        return {"light": light, "mesh": mesh, "skin": skin, "instances": instances, "weights": weights}

    def _count_drawn(self, mesh: list[Geometry], copies: int, place: str) -> None:
        self._drawn_primitives += copies * len(mesh)
        limits.check(place, "drawn primitives", self._drawn_primitives, limits.DRAWN_PRIMITIVES)
        self._drawn_vertices += copies * sum(len(geometry.indices) for geometry in mesh)
        limits.check(place, "drawn vertices", self._drawn_vertices, limits.DRAWN_VERTICES)

    def _mesh(self, index: int) -> int | None:
        if index not in self._mesh_of:
            geometries = read_mesh(self._context, index, self._materials)
            self._mesh_of[index] = len(self.meshes) if geometries else None
            if geometries:
                self.meshes.append(geometries)
        return self._mesh_of[index]

    def _weights(self, node: gltf.Node, place: str) -> Floats:
        mesh = self._context.document.meshes[node.mesh]
        count = morph_target_count(mesh)
        written = node.weights or mesh.weights
        if written and len(written) != count:
            self._context.warn(place, "The morph weights do not match the targets; missing ones are 0.")
        self._context.spend(place, count * 4)
        weights = np.zeros(count, np.float32)
        weights[: len(written)] = written[:count]
        return weights

    def _skin(self, index: int, mesh: list[Geometry], place: str) -> int | None:
        used = [int(geometry.joints.max()) for geometry in mesh if geometry.joints is not None]
        if len(used) < len(mesh):
            self._context.warn(place, "Primitives with no joints or weights are not moved by the skin.")
        if not used:
            return None
        if max(used) >= (count := len(self._context.document.skins[index].joints)):
            raise LoadError(place, f"its mesh's joint {max(used)} is out of range: skins[{index}] has {count}")
        if index not in self._skin_of:
            self._skin_of[index] = len(self.skins)
            self.skins.append(_read_skin(self._context, index, self._hierarchy))
        return self._skin_of[index]

    def _light(self, index: int | None) -> int | None:
        if index is None:
            return None
        if index not in self._light_of:
            self._light_of[index] = len(self.lights)
            written = self._context.document.extensions[extensions.LIGHTS]["lights"][index]
            self.lights.append(_read_light(written))
        return self._light_of[index]


def _read_skin(context: LoadContext, index: int, hierarchy: Hierarchy) -> Skin:
    skin, place = context.document.skins[index], f"skins[{index}]"
    count = len(skin.joints)
    limits.check(place, "joints", count, limits.JOINTS)
    matrices = np.tile(np.eye(4), (count, 1, 1))
    if skin.inverseBindMatrices is not None:
        place += ".inverseBindMatrices"
        written = read_floats(context, skin.inverseBindMatrices, ("MAT4",), place)[:count]
        if len(written) < count:
            raise LoadError(place, f"there are {len(written)} matrices for {count} joints")
        require_usable(written, place)
        matrices[:, :3] = written.reshape(-1, 4, 4).transpose(0, 2, 1)[:, :3]
    joints = np.array([hierarchy.row_of[joint] for joint in skin.joints], np.int32)
    return Skin(skin.name or "", joints, matrices)


def _read_light(light: dict[str, Any]) -> GltfLight:
    spot = light.get("spot", {})
    outer = min(max(spot.get("outerConeAngle", math.pi / 4), _MIN_CONE_GAP), math.pi / 2)
    return GltfLight(
        name=light.get("name", ""),
        kind=light.get("type", "point"),
        color=tuple(light.get("color", (1.0, 1.0, 1.0))),
        intensity=light.get("intensity", 1.0),
        range=light.get("range") or None,
        inner_cone_angle=min(max(spot.get("innerConeAngle", 0.0), 0.0), outer - _MIN_CONE_GAP),
        outer_cone_angle=outer,
    )
