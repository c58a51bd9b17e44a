"""Writes a box of blocks as a .glb file. Importing this imports pygltflib."""

import struct
from collections.abc import Sequence

import numpy as np
import pygltflib

from ecsworld.errors import BadValueError
from ecsworld.maths import Array
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.structures.formats.slices import part
from ecsworld.voxel.structures.meshes.materials import TexturePixels, material, png_of, style_of, vertex_colors
from ecsworld.voxel.structures.meshes.quads import MergedQuads, VertexMaker, find_quads
from ecsworld.voxel.structures.structure import Progress

_COMPONENTS = {"float32": pygltflib.FLOAT, "uint16": pygltflib.UNSIGNED_SHORT, "uint32": pygltflib.UNSIGNED_INT}
_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], np.uint32)
_MAX_SHORT_INDEX = 0xFFFE


def write_glb(
    cells: Array, states: Sequence[BlockState], pixels: TexturePixels, name: str, progress: Progress
) -> bytes:
    """One mesh, in which a block is a unit, with its origin at the middle of the box's floor."""
    painted, quads = find_quads(cells, states, part(progress, 0, 0.6))
    if not len(quads.faces):
        raise BadValueError("None of its blocks has anything to draw.")
    styles = [style_of(each, pixels) for each in painted]
    numbers = {style: number for number, style in enumerate(sorted(set(styles)))}
    by_quad = np.array([numbers[style] for style in styles], np.uint16)[quads.faces]
    groups = np.split(by_quad.argsort(kind="stable"), np.bincount(by_quad, minlength=len(numbers)).cumsum()[:-1])
    file, vertices, origin = _GlbFile(name), VertexMaker(painted), np.multiply(cells.shape, (0.5, 0, 0.5))
    primitives, done = file.document.meshes[0].primitives, 0
    for style, group in zip(numbers, groups, strict=True):
        if not len(group):
            continue
        positions, normals, uvs = vertices(MergedQuads(*(column[group] for column in quads)), origin)
        attributes = pygltflib.Attributes(POSITION=file.attribute(positions, True), NORMAL=file.attribute(normals))
        if style.texture:
            attributes.TEXCOORD_0 = file.attribute(uvs)
        else:
            attributes.COLOR_0 = file.attribute(vertex_colors(painted)[quads.faces[group], None].repeat(4, axis=1))
        primitives.append(
            pygltflib.Primitive(attributes=attributes, indices=file.indices(len(group)), material=len(primitives))
        )
        file.document.materials.append(material(style, file.texture(style.texture, pixels) if style.texture else None))
        progress(0.6 + 0.35 * (done := done + len(group)) / len(by_quad))
    return file.packed()


class _GlbFile:
    def __init__(self, name: str) -> None:
        self.document = pygltflib.GLTF2(
            asset=pygltflib.Asset(generator="ecsworld"),
            scene=0,
            scenes=[pygltflib.Scene(nodes=[0])],
            nodes=[pygltflib.Node(name=name, mesh=0)],
            meshes=[pygltflib.Mesh(name=name)],
        )
        self._parts: list[bytes | memoryview] = []
        self._size = 0
        self._textures: dict[str, int] = {}

    def attribute(self, by_corner: Array, with_bounds: bool = False) -> int:
        values = np.ascontiguousarray(by_corner).reshape(-1, by_corner.shape[-1])
        accessor = self._accessor(values, f"VEC{values.shape[1]}", pygltflib.ARRAY_BUFFER)
        accessor.normalized = values.dtype.kind == "u"
        if with_bounds:
            accessor.min, accessor.max = ([float(end(column)) for column in values.T] for end in (np.min, np.max))
        return len(self.document.accessors) - 1

    def indices(self, quads: int) -> int:
        values = (np.arange(0, 4 * quads, 4, dtype=np.uint32)[:, None] + _TRIANGLES).ravel()
        values = values.astype(np.uint16) if values[-1] <= _MAX_SHORT_INDEX else values
        self._accessor(values, pygltflib.SCALAR, pygltflib.ELEMENT_ARRAY_BUFFER)
        return len(self.document.accessors) - 1

    def texture(self, name: str, pixels: TexturePixels) -> int:
        if name not in self._textures:
            document, self._textures[name] = self.document, len(self._textures)
            document.samplers = [
                pygltflib.Sampler(magFilter=pygltflib.NEAREST, minFilter=pygltflib.NEAREST_MIPMAP_LINEAR)
            ]
            view = self._view(png_of(pixels(name)))
            document.images.append(pygltflib.Image(name=name, bufferView=view, mimeType="image/png"))
            document.textures.append(pygltflib.Texture(sampler=0, source=self._textures[name]))
        return self._textures[name]

    def packed(self) -> bytes:
        """pygltflib's own packing would copy the vertices three more times."""
        self.document.buffers = [pygltflib.Buffer(byteLength=self._size)]
        text = self.document.gltf_to_json(separators=(",", ":"), indent=None).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + self._size, len(text), b"JSON")
        return b"".join([header, text, struct.pack("<I4s", self._size, b"BIN\0"), *self._parts])

    def _accessor(self, values: Array, kind: str, target: int) -> pygltflib.Accessor:
        view, component = self._view(values.data.cast("B"), target), _COMPONENTS[values.dtype.name]
        accessor = pygltflib.Accessor(bufferView=view, componentType=component, count=len(values), type=kind)
        self.document.accessors.append(accessor)
        return accessor

    def _view(self, data: bytes | memoryview, target: int | None = None) -> int:
        views, padding = self.document.bufferViews, bytes(-len(data) % 4)
        views.append(pygltflib.BufferView(buffer=0, byteOffset=self._size, byteLength=len(data), target=target))
        self._parts += data, padding
        self._size += len(data) + len(padding)
        return len(views) - 1
