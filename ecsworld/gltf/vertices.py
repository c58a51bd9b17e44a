"""Reads a primitive's vertex attributes, plain or Draco-compressed, and repairs common exporter mistakes."""

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray

from ecsworld.gltf import extensions, limits
from ecsworld.gltf.accessors import WIDTHS, is_usable, read_floats, read_indices, require_usable, to_floats
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.decoders import DracoMesh, MissingDecoder, decode_draco
from ecsworld.gltf.errors import LoadError
from ecsworld.gltf.model import Floats, Indices, Morphs
from ecsworld.gltf.transforms import lengths, normalized, perpendicular

_UNIT_TOLERANCE = 0.05  # well above what 8-bit quantisation does to a length
_INTEGER_COLOR_RANGE = {gltf.UNSIGNED_BYTE: 255, gltf.UNSIGNED_SHORT: 65535}


class VertexReader:
    """Reads the attributes of one primitive that has positions."""

    def __init__(self, context: LoadContext, primitive: gltf.Primitive, place: str) -> None:
        self._context = context
        self._primitive = primitive
        self._place = place
        self._draco_ids: dict[str, int] = {}
        self._draco: DracoMesh | None = None
        if packed := primitive.extensions.get(extensions.DRACO):
            accessors = primitive.attributes["POSITION"], primitive.indices
            declared = max(context.document.accessors[index].count for index in accessors if index is not None)
            limits.check(place, "vertices", declared, limits.ELEMENTS)
            # A strip becomes three corners for each index, and the encoder may add to the exporter's count.
            most = min(3 * declared + limits.UNDECLARED_ELEMENTS, limits.ELEMENTS)
            try:
                self._draco = decode_draco(context.view(packed["bufferView"]), most, place)
            except MissingDecoder:
                if context.document.accessors[accessors[0]].bufferView is None:  # no uncompressed copy
                    raise
            self._draco_ids = packed["attributes"]
        self.positions = self._decode("POSITION", ("VEC3",))
        require_usable(self.positions, f"{place}.attributes.POSITION")

    def indices(self) -> tuple[int, Indices]:
        """The glTF mode, and indices that are all in range."""
        mode, count, place = self._primitive.mode, len(self.positions), f"{self._place}.indices"
        if self._draco and self._draco.faces is not None:
            mode, indices = gltf.TRIANGLES, self._draco.faces  # Draco returns even a strip as triangles
            self._context.spend(place, indices.nbytes)
        elif self._primitive.indices is not None:
            indices = read_indices(self._context, self._primitive.indices, place)
        else:
            indices = np.arange(count, dtype=np.uint32)
        if len(indices) and indices.max() >= count:
            raise LoadError(place, f"index {indices.max()} is out of range: there are {count} vertices")
        return mode, indices

    def normals(self, triangles: Indices | None) -> Floats | None:
        normals = self._read("NORMAL", ("VEC3",))
        if normals is None:
            return None
        size = lengths(normals)
        if (np.abs(size - 1) < _UNIT_TOLERANCE).all():
            return normalized(normals, 0)
        self._warn("NORMAL", "Normals that are NaN or not of unit length are mended.")
        if not (size > 0).any():
            return None
        smooth = np.zeros(normals.shape)
        if triangles is not None:
            corners = triangles.reshape(-1, 3)
            a, b, c = self.positions[corners.T].astype(np.float64)
            np.add.at(smooth, corners, np.cross(b - a, c - a)[:, None])
        return normalized(normals, normalized(smooth, (0, 1, 0)))

    def tangents(self, normals: Floats | None) -> Floats | None:
        # The specification says to ignore tangents that come without normals.
        if normals is None or (tangents := self._read("TANGENT", ("VEC4", "VEC3"))) is None:
            return None
        directions = normalized(tangents[:, :3], 0)
        if not directions.any(axis=1).all():
            self._warn("TANGENT", "Tangents that are NaN or zero are replaced.")
        # One that lies along its normal would give the shader a bitangent of length 0.
        bad = ~directions.any(axis=1) | (np.abs(np.einsum("ij,ij->i", directions, normals)) > 0.9999)
        if bad.all() or tangents.shape[1] == 3:
            self._warn("TANGENT", "The tangents are unusable, and are ignored.")
            return None
        if bad.any():
            directions[bad] = perpendicular(normals[bad])
        tangents[:, :3] = directions
        tangents[:, 3] = np.where(tangents[:, 3] < 0, -1, 1)
        return tangents

    def uvs(self, number: int | None) -> Floats | None:
        name = f"TEXCOORD_{number}"
        uvs = self._read(name, ("VEC2", "VEC3"))
        return None if uvs is None else self._sanitized(name, np.ascontiguousarray(uvs[:, :2]), 0)

    def colors(self) -> Floats | None:
        values = self._read("COLOR_0", ("VEC3", "VEC4"))
        if values is None:
            return None
        accessor = self._context.document.accessors[self._primitive.attributes["COLOR_0"]]
        if accessor.componentType in _INTEGER_COLOR_RANGE and not accessor.normalized:
            self._warn("COLOR_0", "Integer colours are treated as normalized.")
            values /= _INTEGER_COLOR_RANGE[accessor.componentType]
        colors = np.ones((len(values), 4), np.float32)
        colors[:, : values.shape[1]] = self._sanitized("COLOR_0", values, 1).clip(0, 1)
        return colors

    def influences(self) -> tuple[NDArray[np.uint16], Floats] | tuple[None, None]:
        """The joints of each vertex and their weights, in as few sets of four as will hold them."""
        joint_sets: list[Floats] = []
        weight_sets: list[Floats] = []
        declared = 4 * sum(name.startswith("JOINTS_") for name in self._primitive.attributes)
        limits.check(f"{self._place}.attributes", "joints for one vertex", declared, limits.VERTEX_JOINTS)
        while True:
            some_joints = self._read(f"JOINTS_{len(joint_sets)}", ("VEC4",))
            some_weights = self._read(f"WEIGHTS_{len(joint_sets)}", ("VEC4",))
            if some_joints is None or some_weights is None:
                break
            joint_sets.append(some_joints)
            weight_sets.append(some_weights)
        if not joint_sets:
            return None, None
        joints = np.hstack(joint_sets)
        weights = self._sanitized("WEIGHTS_0", np.hstack(weight_sets), 0).clip(0, None)
        if len(joint_sets) > 1:
            sets = max(-(-int(np.count_nonzero(weights, axis=1).max()) // 4), 1)
            strongest = np.argsort(-weights, axis=1, kind="stable")[:, : 4 * sets]
            joints = np.take_along_axis(joints, strongest, axis=1)
            weights = np.take_along_axis(weights, strongest, axis=1)
        joints[weights == 0] = 0  # exporters leave rubbish in the unused slots
        if not (joints.min() >= 0 and joints.max() < limits.JOINTS):
            raise LoadError(f"{self._place}.attributes.JOINTS_0", "a joint number is NaN or out of range")
        if (unweighted := ~weights.any(axis=1)).any():
            self._warn("WEIGHTS_0", "Vertices with no weight follow the skin's first joint.")
            weights[unweighted, 0] = 1
        return joints.astype(np.uint16), weights / weights.sum(axis=1, keepdims=True)

    def morphs(self, count: int, *, normals: bool, tangents: bool) -> Morphs | None:
        """`count` targets, which is more than the primitive has if another of its mesh has more."""
        if not self._primitive.targets:
            return None
        names = {name for target in self._primitive.targets for name in target}
        if any(name.startswith(("TEXCOORD", "COLOR")) for name in names):
            self._context.warn(f"{self._place}.targets", "Morphs of UVs and colours are not supported.")
        return Morphs(
            self._displacements("POSITION", count),
            self._displacements("NORMAL", count) if normals and "NORMAL" in names else None,
            self._displacements("TANGENT", count) if tangents and "TANGENT" in names else None,
        )

    def _displacements(self, name: str, count: int) -> Floats:
        self._context.spend(f"{self._place}.targets", count * self.positions.nbytes)
        stack = np.zeros((count, *self.positions.shape), np.float32)
        for number, target in enumerate(self._primitive.targets):
            if name in target:
                place = f"{self._place}.targets[{number}].{name}"
                values = read_floats(self._context, target[name], ("VEC3", "VEC4"), place)
                stack[number] = self._truncated(values, place)[:, :3]
                if name == "POSITION":
                    require_usable(stack[number], place)
        return self._sanitized(name, stack, 0)

    def _read(self, name: str, types: tuple[str, ...]) -> Floats | None:
        if name not in self._primitive.attributes:
            return None
        return self._truncated(self._decode(name, types), f"{self._place}.attributes.{name}")

    def _decode(self, name: str, types: tuple[str, ...]) -> Floats:
        index, place = self._primitive.attributes[name], f"{self._place}.attributes.{name}"
        if self._draco is None or name not in self._draco_ids:
            return read_floats(self._context, index, types, place)
        values = self._draco.attributes.get(self._draco_ids[name])
        if values is None or values.ndim != 2 or values.shape[1] not in [WIDTHS[kind] for kind in types]:
            raise LoadError(place, f"the Draco data has no {' or '.join(types)} with id {self._draco_ids[name]}")
        self._context.spend(place, values.size * 4)
        return to_floats(values, self._context.document.accessors[index])

    def _truncated(self, values: Floats, place: str) -> Floats:
        count = len(self.positions)
        if len(values) < count:
            raise LoadError(place, f"it has {len(values)} elements, but there are {count} vertices")
        if len(values) > count:
            self._context.warn(place, "There are more elements than vertices; the rest are ignored.")
        return values[:count]

    def _sanitized(self, name: str, values: Floats, replacement: float) -> Floats:
        if not is_usable(values):
            self._warn(name, f"Values that are NaN or infinite are replaced with {replacement}.")
            values[~(np.abs(values) <= limits.MAGNITUDE)] = replacement
        return values

    def _warn(self, name: str, text: str) -> None:
        self._context.warn(f"{self._place}.attributes.{name}", text)
