"""Loads a structure's file, such as a .vox, as a model."""

from pathlib import Path

from ecsworld.errors import EcsworldError, printable
from ecsworld.gltf import Model, ModelError, load_model
from ecsworld.voxel.structures.converting.blocks import StructureBlocks
from ecsworld.voxel.structures.suffixes import is_structure


def load_any_model(path: Path) -> Model:
    """A glTF file or a structure. It raises ModelError for a file that cannot be used."""
    if not is_structure(path):
        return load_model(path)
    from ecsworld.voxel.structures.converting.loading import load_blocks  # It imports nbtlib.

    try:
        blocks = load_blocks(path)
    except EcsworldError as error:
        raise ModelError(str(error), [path]) from None
    return structure_model(blocks, path)


def structure_model(blocks: StructureBlocks, path: Path) -> Model:
    """It is the .glb that `ecsworld convert` would write."""
    from ecsworld.voxel.structures.converting.saving import glb_of

    try:
        data = glb_of(blocks, path.stem)
    except (EcsworldError, MemoryError) as error:
        cause = error if isinstance(error, EcsworldError) else "There is not enough memory."
        raise ModelError(printable(f"{path} cannot be a model. {cause}"), [path]) from None
    return load_model(path, data)
