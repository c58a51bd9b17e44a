"""The steps from a path to a `Model`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ecsworld.errors import printable
from ecsworld.gltf import extensions
from ecsworld.gltf.clips import read_clips
from ecsworld.gltf.container import refuse_other_formats, unpack
from ecsworld.gltf.declared import check_declared_size
from ecsworld.gltf.document import read_document
from ecsworld.gltf.errors import Fault, ModelError, Warnings
from ecsworld.gltf.files import read_file
from ecsworld.gltf.hierarchy import read_hierarchy
from ecsworld.gltf.limits import SIMPLIFY
from ecsworld.gltf.materials import Materials
from ecsworld.gltf.model import Model
from ecsworld.gltf.nodes import Attachments
from ecsworld.gltf.placement import read_placements
from ecsworld.gltf.source import GltfSource
from ecsworld.gltf.unused import note_unused_parts


def load_model(path: str | Path) -> Model:
    """Reads a .gltf or .glb file and what it refers to, or raises `ModelError`."""
    files = [Path(path)]
    try:
        # NaN and overflow in a file are found by looking at results, and reported in our own words.
        with np.errstate(all="ignore"), _no_cycle_collection():
            return _load(files)
    except Fault as fault:
        problem = str(fault)
    except MemoryError:
        problem = f"there is not enough memory to load it. {SIMPLIFY}"
    raise ModelError(printable(f"{path}: {problem}"), list(dict.fromkeys(files)))


@contextmanager
def _no_cycle_collection() -> Iterator[None]:
    """A character is tens of thousands of small objects and no cycles, which the collector would walk many times."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _load(files: list[Path]) -> Model:
    warnings, unused = Warnings(), Warnings()
    root, binary = unpack(read_file(files[0], check=refuse_other_formats), warnings)
    document = read_document(root, warnings, unused)
    unsupported = extensions.warn_of_unsupported(document.extensionsUsed, warnings)
    source = GltfSource(document, binary, files, warnings, unused)

    hierarchy = read_hierarchy(source)
    check_declared_size(document, hierarchy)
    placements = read_placements(source, hierarchy)
    used_materials = Materials(source)
    attachments = Attachments(source, hierarchy, used_materials)
    nodes = attachments.read_nodes(placements)
    if not attachments.meshes:
        warnings.add("", "The scene has nothing to draw.")
    clips = read_clips(source, nodes, hierarchy.position)
    note_unused_parts(source, hierarchy, nodes, attachments.meshes, attachments.lights)
    materials, images = used_materials.build()
    variants = document.extensions.get(extensions.VARIANTS, {}).get("variants", [])
    return Model(
        path=files[0],
        files=list(dict.fromkeys(files)),
        warnings=warnings.lines(),
        nodes=nodes,
        rest=placements.world,
        meshes=attachments.meshes,
        materials=materials,
        images=images,
        lights=attachments.lights,
        variants=[variant.get("name", "") for variant in variants],
        skins=attachments.skins,
        clips=clips,
        generator=document.asset.generator or "",
        copyright=document.asset.copyright or "",
        extensions_used=document.extensionsUsed,
        extensions_unsupported=unsupported,
        unused=unused.lines(),
    )
