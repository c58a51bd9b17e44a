"""Small glTF files, written with pygltflib, and the way to the corpus of real ones."""

import base64
import io
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import pygltflib as gltf
import pytest

from ecsworld.gltf import Model, is_skinned, load_model

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "gltf"
needs_corpus = pytest.mark.skipif(
    not (CORPUS / "manifest.json").is_file(), reason="the glTF corpus is not at ../shared/gltf"
)

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
QUARTER_TURN_Z = [0, 0, 0.5**0.5, 0.5**0.5]
_COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def manifest() -> list[dict[str, Any]]:
    """The corpus's entries; none where it is absent."""
    path = CORPUS / "manifest.json"
    return json.loads(path.read_text("utf-8")) if path.is_file() else []


def _add(items: list[Any], item: Any) -> int:
    items.append(item)
    return len(items) - 1


class Builder:
    """Adds parts to a document, returning the index of each. With no scene, every root node is shown."""

    def __init__(self) -> None:
        self.document = gltf.GLTF2()
        self.blob = bytearray()

    def view(self, data: bytes, **fields: Any) -> int:
        view = gltf.BufferView(buffer=0, byteOffset=len(self.blob), byteLength=len(data), **fields)
        self.blob += data + bytes(-len(data) % 4)
        return _add(self.document.bufferViews, view)

    def accessor(self, values: Any, dtype: str = "f4", **fields: Any) -> int:
        """`fields` override what is worked out; giving `bufferView` keeps the values from being stored."""
        array = np.asarray(values, dtype)
        if "bufferView" not in fields:
            fields["bufferView"] = self.view(array.tobytes())
        kind = _TYPES[int(np.prod(array.shape[1:]))]
        fields = {"componentType": _COMPONENT_TYPES[dtype], "count": len(array), "type": kind, **fields}
        return _add(self.document.accessors, gltf.Accessor(**fields))

    def mesh(self, **fields: Any) -> int:
        """One primitive. Upper-case names are attributes; those and `indices` take values or an accessor."""
        fields.setdefault("POSITION", TRIANGLE)
        attributes = {name: self._stored(fields.pop(name)) for name in list(fields) if name.isupper()}
        if "indices" in fields:
            fields["indices"] = self._stored(fields["indices"], "u2")
        primitive = gltf.Primitive(attributes=gltf.Attributes(**attributes), **fields)
        return _add(self.document.meshes, gltf.Mesh(primitives=[primitive]))

    def node(self, **fields: Any) -> int:
        return _add(self.document.nodes, gltf.Node(**fields))

    def show(self, **fields: Any) -> int:
        """A node with a new mesh."""
        return self.node(mesh=self.mesh(**fields))

    def material(self, **fields: Any) -> int:
        return _add(self.document.materials, gltf.Material(**fields))

    def image(self, content: bytes | str) -> int:
        """Encoded bytes, or a URI."""
        image = gltf.Image(uri=content) if isinstance(content, str) else gltf.Image(bufferView=self.view(content))
        return _add(self.document.images, image)

    def texture(self, content: bytes | str | None, **fields: Any) -> int:
        source = None if content is None else self.image(content)
        return _add(self.document.textures, gltf.Texture(source=source, **fields))

    def show_textured(self, texture: int, **use: Any) -> int:
        pbr = gltf.PbrMetallicRoughness(baseColorTexture=gltf.TextureInfo(index=texture, **use))
        return self.show(TEXCOORD_0=np.array(TRIANGLE)[:, :2], material=self.material(pbrMetallicRoughness=pbr))

    def skin(self, joints: list[int], inverse_bind: Any = None) -> int:
        stored = None if inverse_bind is None else self.accessor(np.transpose(inverse_bind, (0, 2, 1)))
        return _add(self.document.skins, gltf.Skin(joints=joints, inverseBindMatrices=stored))

    def clip(self, node: int, path: str, times: Any, values: Any, interpolation: str = "LINEAR") -> int:
        sampler = gltf.AnimationSampler(
            input=self._stored(times), output=self._stored(values), interpolation=interpolation
        )
        channel = gltf.AnimationChannel(sampler=0, target=gltf.AnimationChannelTarget(node=node, path=path))
        return _add(self.document.animations, gltf.Animation(name=path, channels=[channel], samplers=[sampler]))

    def json(self) -> dict[str, Any]:
        """The document, with a first buffer that has no URI yet."""
        if self.blob:
            self.document.buffers[:1] = [gltf.Buffer(byteLength=len(self.blob))]
        return json.loads(self.document.to_json())

    def write(self, path: Path, edit: Callable[[dict[str, Any]], object] | None = None) -> Path:
        """A .glb, or a .gltf with its data in a URI. `edit` changes the JSON first."""
        root = self.json()
        if path.suffix == ".gltf" and self.blob:
            root["buffers"][0]["uri"] = data_uri(self.blob)
        if edit:
            edit(root)
        path.write_bytes(pack_glb(root, self.blob) if path.suffix == ".glb" else json.dumps(root).encode())
        return path

    def load(self, folder: Path, edit: Callable[[dict[str, Any]], object] | None = None) -> Model:
        model = load_model(self.write(folder / "model.glb", edit))
        assert_sound(model)
        return model

    def _stored(self, values: Any, dtype: str = "f4") -> int:
        return values if isinstance(values, int) else self.accessor(values, dtype)


def data_uri(data: bytes, media_type: str = "application/octet-stream") -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def pack_glb(root: Any, blob: bytes) -> bytes:
    """Not by pygltflib, which lays the views out again and so would mend the faults under test."""
    text = json.dumps(root).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def encoded(image: PIL.Image.Image, format: str = "PNG", **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def solid(color: tuple[int, ...], format: str = "PNG", **options: Any) -> bytes:
    return encoded(PIL.Image.new("RGBA"[: len(color)], (2, 2), color), format, **options)


def solid_ktx2(color: tuple[int, int, int, int]) -> bytes:
    """A 4x4 UASTC texture: one block in the mode that stores a single colour."""
    block = (0x17 | int.from_bytes(bytes(color), "little") << 5).to_bytes(16, "little")
    uastc, rgba_channel = 166, 3
    descriptor = struct.pack("<IIHH4B4B8B", 44, 0, 2, 40, uastc, 1, 2, 0, 3, 3, 0, 0, 16, *bytes(7))
    descriptor += struct.pack("<HBBIII", 0, 127, rgba_channel, 0, 0, 0xFFFFFFFF)
    header = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<9I", 0, 1, 4, 4, 0, 0, 1, 1, 0)
    header += struct.pack("<4I2Q", 104, len(descriptor), 0, 0, 0, 0) + struct.pack("<3Q", 160, 16, 16)
    return (header + descriptor).ljust(160, b"\0") + block


def everything() -> Builder:
    """A valid model that uses most of the format."""
    b = Builder()
    b.document.samplers.append(gltf.Sampler(magFilter=gltf.NEAREST))
    use = gltf.TextureInfo(
        index=b.texture(solid((255, 0, 0)), sampler=0),
        extensions={"KHR_texture_transform": {"offset": [0.5, 0], "rotation": 1, "texCoord": 1}},
    )
    painted = b.material(
        pbrMetallicRoughness=gltf.PbrMetallicRoughness(baseColorTexture=use),
        normalTexture=gltf.NormalMaterialTexture(index=0),
        extensions={"KHR_materials_ior": {"ior": 1.3}, "KHR_materials_specular": {"specularFactor": 0.5}},
    )
    glossy = b.material(extensions={"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}})
    sparse = gltf.Sparse(
        count=1,
        indices=gltf.AccessorSparseIndices(bufferView=b.view(bytes([1])), componentType=5121),
        values=gltf.AccessorSparseValues(bufferView=b.view(np.float32([0, 0, 1]).tobytes())),
    )
    uvs = b.accessor(np.array(TRIANGLE)[:, :2])
    mesh = b.mesh(
        NORMAL=[(0, 0, 1)] * 3,
        TANGENT=[(1, 0, 0, 1)] * 3,
        TEXCOORD_0=uvs,
        TEXCOORD_1=uvs,
        COLOR_0=b.accessor([(255, 0, 0, 255)] * 3, "u1", normalized=True),
        JOINTS_0=b.accessor([(0, 1, 0, 0)] * 3, "u1"),
        WEIGHTS_0=[(0.5, 0.5, 0, 0)] * 3,
        indices=[0, 1, 2],
        material=painted,
        targets=[{"POSITION": b.accessor(TRIANGLE, bufferView=None, sparse=sparse), "NORMAL": b.accessor(TRIANGLE)}],
        extensions={"KHR_materials_variants": {"mappings": [{"material": glossy, "variants": [0]}]}},
    )
    b.document.meshes[mesh].weights = [0.5]
    tip = b.node(name="tip", translation=[0, 1, 0], rotation=QUARTER_TURN_Z, scale=[1, 2, 1])
    hip = b.node(name="hip", children=[tip], matrix=np.diag([-1, 1, 1, 1]).ravel().tolist())
    body = b.node(name="body", mesh=mesh, skin=b.skin([hip, tip], [np.eye(4)] * 2))
    copies = {"attributes": {"TRANSLATION": b.accessor(TRIANGLE)}}
    extras = {"EXT_mesh_gpu_instancing": copies, "KHR_lights_punctual": {"light": 0}}
    fence = b.node(mesh=b.mesh(mode=gltf.LINE_LOOP), extensions=extras)
    b.clip(tip, "rotation", [0, 1], [(0, 0, 0, 1), QUARTER_TURN_Z])
    b.clip(body, "weights", [0, 2], [0, 0, 0, 0, 1, 0], "CUBICSPLINE")
    b.document.scenes, b.document.scene = [gltf.Scene(nodes=[hip, body, fence])], 0
    b.document.extensions = {
        "KHR_lights_punctual": {"lights": [{"type": "spot", "range": 5, "spot": {"outerConeAngle": 0.5}}]},
        "KHR_materials_variants": {"variants": [{"name": "Glossy"}]},
    }
    return b


def assert_sound(model: Model) -> None:
    """Everything that `Model` promises to GL and to unchecked kernels."""
    _assert_array(model.rest, np.float64, len(model.nodes), 4, 4)
    assert all(line.isprintable() for line in model.warnings)
    for index, node in enumerate(model.nodes):
        assert -1 <= node.parent < index
        assert np.isfinite([*node.translation, *node.scale, *node.matrix.flat, *node.weights]).all()
        assert abs(np.linalg.norm(node.rotation) - 1) < 1e-6
        assert node.light is None or 0 <= node.light < len(model.lights)
        if node.instances is not None:
            _assert_array(node.instances, np.float64, len(node.instances), 4, 4)
        for geometry in [] if node.mesh is None else model.meshes[node.mesh]:
            assert not is_skinned(node, geometry) or geometry.joints.max() < len(model.skins[node.skin].joints)
            assert geometry.morphs is None or len(geometry.morphs.positions) == len(node.weights)
    for mesh in model.meshes:
        for geometry in mesh:
            assert_sound_geometry(model, geometry)
    for material in model.materials:
        assert np.isfinite([*material.base_color, *material.emissive, material.ior, material.roughness]).all()
        for texture in material.textures.values():
            assert 0 <= texture.image < len(model.images) and texture.uv_set in (0, 1)
            assert np.isfinite(texture.transform).all()
    for image in model.images:
        assert image.pixels.dtype == np.uint8 and image.pixels.shape[2] == 4 and image.pixels.size
        assert image.pixels.flags.c_contiguous
    for light in model.lights:
        assert 0 <= light.inner_cone_angle < light.outer_cone_angle <= np.pi / 2
    for skin in model.skins:
        assert skin.joints.min() >= 0 and skin.joints.max() < len(model.nodes)
        _assert_array(skin.inverse_bind_matrices, np.float64, len(skin.joints), 4, 4)
    for channel in (channel for clip in model.clips for channel in clip.channels):
        assert len(channel.times) and (np.diff(channel.times) > 0).all()
        width = {"rotation": 4, "weights": len(model.nodes[channel.node].weights)}.get(channel.path, 3)
        parts = (3,) if channel.interpolation == "CUBICSPLINE" else ()
        _assert_array(channel.values, np.float32, len(channel.times), *parts, width)


def assert_sound_geometry(model: Model, geometry: Any) -> None:
    count, corners = len(geometry.positions), {"points": 1, "lines": 2, "triangles": 3}[geometry.mode]
    _assert_array(geometry.indices, np.uint32, len(geometry.indices) // corners * corners)
    assert geometry.indices.max() < count
    assert all(0 <= index < len(model.materials) for index in (geometry.material, *geometry.variants.values()))
    assert all(0 <= variant < len(model.variants) for variant in geometry.variants)
    widths = {"positions": 3, "normals": 3, "tangents": 4, "uv0": 2, "uv1": 2, "colors": 4}
    for name, width in widths.items():
        if (values := getattr(geometry, name)) is not None:
            _assert_array(values, np.float32, count, width)
    for directions in (geometry.normals, geometry.tangents):
        assert directions is None or np.allclose(np.linalg.norm(directions[:, :3], axis=1), 1, atol=1e-3)
    if geometry.joints is not None:
        for values, dtype in ((geometry.joints, np.uint16), (geometry.weights, np.float32)):
            _assert_array(values, dtype, count, geometry.joints.shape[1] // 4 * 4)
        assert np.allclose(geometry.weights.sum(axis=1), 1, atol=1e-3)
    if morphs := geometry.morphs:
        for values in (morphs.positions, morphs.normals, morphs.tangents):
            if values is not None:
                _assert_array(values, np.float32, len(morphs.positions), count, 3)


def _assert_array(array: Any, dtype: Any, *shape: int) -> None:
    assert (array.dtype, array.shape) == (dtype, shape)
    assert array.flags.c_contiguous and np.isfinite(array).all()
