"""Loads a `Model` from a path, calling each reader in turn."""

from pathlib import Path

import numpy as np

from ecsworld.errors import printable
from ecsworld.gltf import extensions
from ecsworld.gltf.clips import ClipReader
from ecsworld.gltf.container import refuse_other_formats, unpack
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.declared_size import check_declared_size
from ecsworld.gltf.document import read_document
from ecsworld.gltf.errors import LoadError, ModelError, Warnings
from ecsworld.gltf.files import read_file
from ecsworld.gltf.hierarchy import read_hierarchy
from ecsworld.gltf.limits import SIMPLIFY
from ecsworld.gltf.materials import MaterialReader
from ecsworld.gltf.model import Model
from ecsworld.gltf.node_transforms import read_node_transforms
from ecsworld.gltf.nodes import NodeReader
from ecsworld.gltf.unused import note_unused_parts


def load_model(path: str | Path, data: bytes | None = None) -> Model:
    """Reads a .gltf or .glb file and what it refers to, or raises `ModelError`."""
    files = [Path(path)]
    try:
        # NaN and overflow in a file are detected in the results, so numpy need not warn of them.
        with np.errstate(all="ignore"):
            return _load(files, data)
    except LoadError as error:
        problem = str(error)
    except MemoryError:
        problem = f"there is not enough memory to load it. {SIMPLIFY}"
    raise ModelError(printable(f"{path}: {problem}"), list(dict.fromkeys(files)))


def _load(files: list[Path], data: bytes | None) -> Model:
    warnings, unused = Warnings(), Warnings()
    root, binary = unpack(read_file(files[0], check=refuse_other_formats) if data is None else data)
    document = read_document(root, warnings, unused)
    unsupported = extensions.warn_of_unsupported(document.extensionsUsed, warnings)
    context = LoadContext(document, binary, files, warnings, unused)

    hierarchy = read_hierarchy(context)
    check_declared_size(document, hierarchy)
    transforms = read_node_transforms(context, hierarchy)
    material_reader = MaterialReader(context)
    node_reader = NodeReader(context, hierarchy, material_reader)
    nodes = node_reader.read_nodes(transforms)
    if not node_reader.meshes:
        warnings.add("", "The scene has nothing to draw.")
    clip_reader = ClipReader(context, nodes, hierarchy.row_of)
    clips = [clip_reader.read(index) for index in range(len(document.animations))]
    note_unused_parts(context, hierarchy, nodes, node_reader.meshes, node_reader.lights)
    materials, images = material_reader.build()
    variants = document.extensions.get(extensions.VARIANTS, {}).get("variants", [])
    return Model(
        path=files[0],
        files=list(dict.fromkeys(files)),
        warnings=warnings.lines(),
        nodes=nodes,
        rest=transforms.world,
        meshes=node_reader.meshes,
        materials=materials,
        images=images,
        lights=node_reader.lights,
        variants=[variant.get("name", "") for variant in variants],
        skins=node_reader.skins,
        clips=clips,
        generator=document.asset.generator or "",
        copyright=document.asset.copyright or "",
        extensions_used=document.extensionsUsed,
        extensions_unsupported=unsupported,
        unused=unused.lines(),
    )
