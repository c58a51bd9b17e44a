"""Writes meshes, lamps, a skin and animation clips as a .glb file."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygltflib as gltf
from numpy.typing import ArrayLike
from PIL import Image

from demo.mesh import Mesh, Point, Vertex
from demo.surfaces import Substance

LIGHTS = "KHR_lights_punctual"
STRENGTH = "KHR_materials_emissive_strength"
LAMPLIGHT = [1.0, 0.5, 0.18]
COMPONENTS = {"u1": gltf.UNSIGNED_BYTE, "<u2": gltf.UNSIGNED_SHORT, "<f4": gltf.FLOAT}
SHAPES = {1: gltf.SCALAR, 2: gltf.VEC2, 3: gltf.VEC3, 4: gltf.VEC4, 16: gltf.MAT4}

Track = tuple[int, str, Sequence[Point]]
"""A node, which of translation, rotation and scale it changes, and values evenly spread over the clip."""


class Model:
    def __init__(self, name: str, mesh: Mesh | None = None) -> None:
        self.name = name
        self._file = gltf.GLTF2(asset=gltf.Asset(generator="ecsworld"), scene=0, scenes=[gltf.Scene(name=name)])
        self._blob = bytearray()
        self._materials: dict[Substance, int] = {}
        self._places: list[Point] = []
        if mesh is not None:
            self.node(name, mesh=mesh)

    def node(self, name: str, place: Point = (0, 0, 0), parent: int | None = None, mesh: Mesh | None = None) -> int:
        """place is in the model's space, whatever the parent."""
        number = len(self._file.nodes)
        offset = np.subtract(place, (0, 0, 0) if parent is None else self._places[parent], dtype=float)
        node = gltf.Node(name=name, translation=offset.round(6).tolist() if offset.any() else None)
        if mesh is not None:
            node.mesh = self._mesh(name, mesh, skinned=False)
        self._file.nodes.append(node)
        self._places.append(place)
        (self._file.scenes[0].nodes if parent is None else self._file.nodes[parent].children).append(number)
        return number

    def lamp(self, name: str, place: Point, candelas: float, reach: float) -> None:
        lights = self._file.extensions.setdefault(LIGHTS, {"lights": []})["lights"]
        self._use(LIGHTS)
        self._file.nodes[self.node(name, place)].extensions = {LIGHTS: {"light": len(lights)}}
        lights.append({"name": name, "type": "point", "color": LAMPLIGHT, "intensity": candelas, "range": reach})

    def skin(self, mesh: Mesh) -> None:
        """Makes every node so far a joint, and binds the mesh to them."""
        joints = list(range(len(self._places)))
        binds = np.tile(np.identity(4), (len(joints), 1, 1))
        binds[:, 3, :3] = np.negative(self._places)
        self._file.skins.append(gltf.Skin(joints=joints, inverseBindMatrices=self._accessor(binds.reshape(-1, 16))))
        node = self._file.nodes[self.node(self.name)]
        node.mesh, node.skin = self._mesh(self.name, mesh, skinned=True), 0

    def clip(self, name: str, seconds: float, tracks: Sequence[Track]) -> None:
        clip = gltf.Animation(name=name)
        counts = sorted({len(values) for _, _, values in tracks})
        clocks = {count: self._accessor(np.linspace(0, seconds, count)[:, None], bounded=True) for count in counts}
        for node, path, values in tracks:
            target = gltf.AnimationChannelTarget(node=node, path=path)
            clip.channels.append(gltf.AnimationChannel(sampler=len(clip.samplers), target=target))
            clip.samplers.append(gltf.AnimationSampler(input=clocks[len(values)], output=self._accessor(values)))
        self._file.animations.append(clip)

    def write(self, folder: Path) -> None:
        self._file.buffers = [gltf.Buffer(byteLength=len(self._blob))]
        self._file.set_binary_blob(bytes(self._blob))
        (folder / f"{self.name}.glb").write_bytes(b"".join(self._file.save_to_bytes()))

    def _mesh(self, name: str, mesh: Mesh, skinned: bool) -> int:
        parts = [self._primitive(substance, faces, skinned) for substance, faces in mesh.faces.items()]
        self._file.meshes.append(gltf.Mesh(name=name, primitives=parts))
        return len(self._file.meshes) - 1

    def _primitive(self, substance: Substance, faces: list[list[Vertex]], skinned: bool) -> gltf.Primitive:
        vertices: list[Vertex] = []
        indices: list[int] = []
        for face in faces:
            first = len(vertices)
            indices += [first + corner for fan in range(1, len(face) - 1) for corner in (0, fan, fan + 1)]
            vertices += face
        positions, normals, uvs, tints, joints = (np.array(column) for column in zip(*vertices, strict=True))
        stream = gltf.ARRAY_BUFFER
        attributes = gltf.Attributes(
            POSITION=self._accessor(positions, target=stream, bounded=True),
            NORMAL=self._accessor(normals, target=stream),
        )
        if substance.texture is not None:
            attributes.TEXCOORD_0 = self._accessor(uvs, target=stream)
        if (tints != 1).any():
            colours = np.column_stack([tints, np.ones(len(tints))])
            attributes.COLOR_0 = self._accessor(colours * 255, "u1", stream, normalized=True)
        if skinned:
            attributes.JOINTS_0 = self._accessor(np.outer(joints, (1, 0, 0, 0)), "u1", stream)
            attributes.WEIGHTS_0 = self._accessor([(255, 0, 0, 0)] * len(joints), "u1", stream, normalized=True)
        order = self._accessor(np.array(indices)[:, None], "<u2", gltf.ELEMENT_ARRAY_BUFFER)
        return gltf.Primitive(attributes=attributes, indices=order, material=self._material(substance))

    def _material(self, substance: Substance) -> int:
        if substance not in self._materials:
            self._materials[substance] = len(self._materials)
            finish = gltf.PbrMetallicRoughness(
                baseColorFactor=list(substance.colour), metallicFactor=0, roughnessFactor=substance.roughness
            )
            if substance.texture is not None:
                finish.baseColorTexture = gltf.TextureInfo(index=self._texture(Image.fromarray(substance.texture)))
            strength = max(*substance.glow, 1)
            self._file.materials.append(
                gltf.Material(
                    name=substance.name,
                    pbrMetallicRoughness=finish,
                    emissiveFactor=[part / strength for part in substance.glow],
                    alphaMode=gltf.MASK
                    if substance.cut_out
                    else gltf.BLEND
                    if substance.colour[3] < 1
                    else gltf.OPAQUE,
                    alphaCutoff=None,
                )
            )
            if strength > 1:
                self._use(STRENGTH)
                self._file.materials[-1].extensions = {STRENGTH: {"emissiveStrength": strength}}
        return self._materials[substance]

    def _use(self, extension: str) -> None:
        self._file.extensionsUsed = sorted({*self._file.extensionsUsed, extension})

    def _texture(self, image: Image.Image) -> int:
        png = io.BytesIO()
        image.save(png, "PNG", optimize=True)
        self._file.samplers = [gltf.Sampler(magFilter=gltf.NEAREST, minFilter=gltf.NEAREST_MIPMAP_LINEAR)]
        self._file.textures.append(gltf.Texture(sampler=0, source=len(self._file.images)))
        self._file.images.append(gltf.Image(mimeType="image/png", bufferView=self._view(png.getvalue())))
        return len(self._file.textures) - 1

    def _accessor(
        self,
        values: ArrayLike,
        kind: str = "<f4",
        target: int | None = None,
        bounded: bool = False,
        normalized: bool = False,
    ) -> int:
        # Rounding hides the last bits, in which one machine's sines differ from another's.
        data = (np.round(np.asarray(values, float), 6 if kind == "<f4" else 0) + 0.0).astype(kind)
        accessor = gltf.Accessor(
            bufferView=self._view(data.tobytes(), target),
            componentType=COMPONENTS[kind],
            count=len(data),
            type=SHAPES[data.shape[1]],
            normalized=normalized,
        )
        if bounded:
            accessor.min, accessor.max = data.min(axis=0).tolist(), data.max(axis=0).tolist()
        self._file.accessors.append(accessor)
        return len(self._file.accessors) - 1

    def _view(self, data: bytes, target: int | None = None) -> int:
        view = gltf.BufferView(buffer=0, byteOffset=len(self._blob), byteLength=len(data), target=target)
        self._file.bufferViews.append(view)
        self._blob += data + bytes(-len(data) % 4)
        return len(self._file.bufferViews) - 1
