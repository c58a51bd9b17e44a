"""Sound models to start from."""

import json
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import DracoPy
import numpy as np
import PIL.Image
import pygltflib as gltf
from gltf_fixtures import QUARTER_TURN_Z, Builder, data_uri, encoded, everything, solid_ktx2

from ecsworld.geometry.shapes import box, sphere
from ecsworld.gltf import ModelError, extensions, load_model
from ecsworld.paths import ASSETS
from fuzzing.cases import SMALL, small_files


class Seed(NamedTuple):
    root: dict[str, Any]
    blob: bytes


def built_seeds() -> list[Seed]:
    builders = everything(), _pictures(), _animated(), *_draco(), *_meshopt()
    return [Seed(builder.json(), bytes(builder.blob)) for builder in builders]


def file_seeds(corpus: Path | None) -> Iterator[Seed]:
    for path in (*small_files(ASSETS / "demo", ".glb"), *small_files(corpus, ".glb", ".gltf")):
        with suppress(ModelError, OSError):
            if sum(file.stat().st_size for file in load_model(path).files) <= SMALL:
                yield _in_one_piece(path)


def _in_one_piece(path: Path) -> Seed:
    text, blob = path.read_bytes(), b""
    if text.startswith(b"glTF"):
        (length,) = struct.unpack_from("<I", text, 12)
        text, blob = text[20 : 20 + length], text[28 + length :]
    root = json.loads(text)
    for item in (*root.get("buffers", ()), *root.get("images", ())):
        if not item.get("uri", "data:").startswith("data:"):
            data = (path.parent / unquote(item.pop("uri"))).read_bytes()
            if item is root["buffers"][0]:
                blob = data
            else:
                item["uri"] = data_uri(data)
    return Seed(root, blob)


def _pictures() -> Builder:
    b, picture = Builder(), PIL.Image.radial_gradient("L").resize((12, 9))
    forms = [("RGBA", "PNG"), ("P", "PNG"), ("I;16", "PNG"), ("RGB", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")]
    for mode, form in (*forms, ("P", "GIF"), ("RGB", "BMP")):
        b.show_textured(b.texture(encoded(picture.convert(mode), form)))
    b.show_textured(b.texture(encoded(picture, "PNG", save_all=True, append_images=[picture.rotate(90)])))
    b.show_textured(b.texture(None, extensions={extensions.BASISU: {"source": b.image(solid_ktx2((9, 9, 9, 9)))}}))
    return b


def _animated() -> Builder:
    b, (positions, indices, normals, _) = Builder(), box()
    glass = b.material(alphaMode="BLEND", extensions={extensions.TRANSMISSION: {"transmissionFactor": 0.5}})
    lamp = b.node(name="lamp", translation=[0, 2, 0], extensions={extensions.LIGHTS: {"light": 0}})
    arm = b.show(POSITION=positions, NORMAL=normals, indices=indices.ravel(), material=glass)
    b.document.nodes[arm].children = [lamp]
    b.document.extensions = {extensions.LIGHTS: {"lights": [{"type": "point", "intensity": 9.0, "range": 4.0}]}}
    top = b.node(children=[arm], scale=[1.0, 1.0, 1.0])
    for node, interpolation in ((arm, "STEP"), (top, "LINEAR"), (lamp, "CUBICSPLINE")):
        copies = 3 if interpolation == "CUBICSPLINE" else 1
        b.clip(node, "translation", [0, 1], [(0, 0, 0), (0, 1, 0)] * copies, interpolation)
        b.clip(node, "rotation", [0, 1], [(0, 0, 0, 1), QUARTER_TURN_Z] * copies, interpolation)
        b.clip(node, "scale", [0, 1], [(1, 1, 1), (2, 2, 2)] * copies, interpolation)
    return b


def _draco() -> Iterator[Builder]:
    """One for each of its ways to store a mesh or a cloud of points."""
    normals, triangles, uvs = sphere()
    points, uvs, faces = normals.reshape(-1, 3)[:99], uvs.reshape(-1, 2)[:99], triangles.reshape(-1, 3)
    faces = faces[faces.max(axis=1) < len(points)]
    mesh = {"faces": faces.astype(np.uint32), "normals": points, "tex_coord": uvs}
    for options in (
        {**mesh, "compression_level": 10},
        {**mesh, "compression_level": 3, "create_metadata": True},
        {**mesh, "preserve_order": True},
        {"compression_level": 7},
        {"preserve_order": True},
    ):
        b, data = Builder(), DracoPy.encode(points, **options)
        decoded, names = DracoPy.decode(data), {0: "POSITION", 1: "NORMAL", 3: "TEXCOORD_0"}
        found = {names[item["attribute_type"]]: item for item in decoded.attributes}
        packed = {"bufferView": b.view(data), "attributes": {name: item["unique_id"] for name, item in found.items()}}
        accessors = {name: b.accessor(item["data"], bufferView=None) for name, item in found.items()}
        if "faces" in options:
            accessors["indices"] = b.accessor(np.ravel(decoded.faces), "u2", bufferView=None)
        b.show(**accessors, extensions={extensions.DRACO: packed})
        yield b


def _meshopt() -> Iterator[Builder]:
    try:
        import meshopt
    except ImportError:
        return
    b, (positions, indices, _, _) = Builder(), box()
    b.document.buffers = [gltf.Buffer(), gltf.Buffer(byteLength=1024)]

    def view(rows: Any, mode: str, **more: str) -> int:
        data = meshopt.encode_gltf_buffer(rows, mode)
        packed = {"buffer": 0, "byteOffset": len(b.blob), "byteLength": len(data), "mode": mode, **more}
        packed |= {"count": len(rows), "byteStride": rows.nbytes // len(rows)}
        stored = b.document.bufferViews[number := b.view(data)]
        stored.buffer, stored.byteLength, stored.extensions = 1, rows.nbytes, {extensions.MESHOPT[0]: packed}
        return number

    points = view(meshopt.encode_filter_exp(np.float32(positions), 15), "ATTRIBUTES", filter="EXPONENTIAL")
    for mode in ("TRIANGLES", "INDICES"):
        corners = b.accessor(indices.ravel(), "u4", bufferView=view(np.uint32(indices.ravel()), mode))
        b.show(POSITION=b.accessor(positions, bufferView=points), indices=corners)
    yield b
