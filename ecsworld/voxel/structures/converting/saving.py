"""Writes blocks, or a structure that was read, in the format that a file's name asks for."""

from pathlib import Path

from ecsworld.errors import BadValueError, EcsworldError, printable
from ecsworld.files.names import as_text
from ecsworld.files.storing import write_file
from ecsworld.voxel.structures.converting.blocks import StructureBlocks, blocks_of
from ecsworld.voxel.structures.converting.joins import joined
from ecsworld.voxel.structures.converting.legacy import modernized
from ecsworld.voxel.structures.formats.slices import part, unreported
from ecsworld.voxel.structures.formats.sponge import write_sponge
from ecsworld.voxel.structures.formats.vox import write_vox
from ecsworld.voxel.structures.names.exporting import color_palette, minecraft_palette
from ecsworld.voxel.structures.structure import Progress, Structure
from ecsworld.voxel.structures.suffixes import written_suffix

_KEPT_AS_READ = {".schem": ("sponge", "schematic", "litematic", "structure"), ".vox": ("vox",)}
"""The formats whose own blocks each can hold."""


def keeps_blocks(structure: Structure, path: Path) -> bool:
    """Whether a file of that name takes its blocks as they were read, and not as ours."""
    return structure.format in _KEPT_AS_READ.get(written_suffix(path), ())


def save(source: StructureBlocks | Structure, path: Path, progress: Progress = unreported) -> None:
    """It is atomic. A file that is there is replaced."""
    write_file(path, encode(source, path, progress))


def encode(source: StructureBlocks | Structure, path: Path, progress: Progress = unreported) -> bytes:
    """The contents for a file of that name."""
    suffix = written_suffix(path)
    try:
        if isinstance(source, Structure) and keeps_blocks(source, path):
            source = modernized(source) if source.format == "schematic" else source
            return (write_sponge if suffix == ".schem" else write_vox)(source, progress)
        blocks = (blocks_of(source) if isinstance(source, Structure) else source).compacted()
        if len(blocks.palette) == 1:
            raise BadValueError("There is only air to write.")
        rest = part(progress, 0.1, 1)
        if suffix == ".glb":
            return glb_of(blocks, path.stem, rest)
        if suffix == ".vox":
            return write_vox(Structure("vox", blocks.cells, color_palette(blocks.palette, blocks.shown_state)), rest)
        return write_sponge(Structure("sponge", blocks.cells, minecraft_palette(blocks.palette, blocks.state_of)), rest)
    except EcsworldError as error:
        raise BadValueError(f"Cannot write {printable(str(path))}. {error}") from None


def glb_of(blocks: StructureBlocks, name: str, progress: Progress = unreported) -> bytes:
    # pygltflib is slow to import.
    from ecsworld.voxel.structures.meshes.glb import write_glb

    cells, states = joined(blocks.cells, [blocks.shown_state(text) for text in blocks.palette])
    return write_glb(cells, states, blocks.pixels, printable(as_text(name)), progress)
