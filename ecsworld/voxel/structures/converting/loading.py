"""Reads a structure's file into our blocks."""

from pathlib import Path

from ecsworld.voxel.structures.converting.blocks import StructureBlocks, blocks_of
from ecsworld.voxel.structures.formats.reading import read_structure
from ecsworld.voxel.structures.formats.slices import part, unreported
from ecsworld.voxel.structures.structure import Progress


def load_blocks(path: Path, progress: Progress = unreported) -> StructureBlocks:
    """Any number of threads may load at once."""
    return blocks_of(read_structure(path, part(progress, 0, 0.9)))
