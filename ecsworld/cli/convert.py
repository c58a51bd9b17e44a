"""`ecsworld convert`: writes a structure, or a box of a saved world, in another format."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ecsworld.cli.progress import progress_bar
from ecsworld.errors import BadValueError, did_you_mean, printable
from ecsworld.files.storing import write_file
from ecsworld.voxel.structures.converting.blocks import StructureBlocks, blocks_of
from ecsworld.voxel.structures.converting.legacy import unnamed_ids
from ecsworld.voxel.structures.converting.saving import encode, keeps_blocks
from ecsworld.voxel.structures.formats.reading import read_structure
from ecsworld.voxel.structures.formats.slices import part
from ecsworld.voxel.structures.structure import SUFFIXES, Progress, Structure
from ecsworld.voxel.structures.suffixes import is_structure, written_suffix

_SQLITE = b"SQLite format 3"
_READ = 0.5
"""The share of the bar that reading takes."""


def run_convert(source: str, output: Path, first: str | None, second: str | None, plugins: list[Path]) -> None:
    written_suffix(output)
    path = Path(source)
    with progress_bar(printable(f"Converting {path.name}")) as progress:
        read: Structure | StructureBlocks
        has_box, substitutes = first is not None or second is not None, dict[str, str]()
        if is_structure(path) or (not has_box and _is_other_file(path)):
            if has_box:
                raise BadValueError("--from and --to choose a box of a saved world. A structure is converted whole.")
            _refuse_same(path, output)
            read = read_structure(path, part(progress, 0, _READ))
            if not keeps_blocks(read, output):
                read = blocks_of(read)
                substitutes |= read.substitutes
            elif read.format == "schematic":
                substitutes = unnamed_ids(read)
        else:
            read = _read_world(source, output, first, second, plugins, part(progress, 0, _READ))
        write_file(output, encode(read, output, part(progress, _READ, 1)))
    print(printable("{}: {:,} x {:,} x {:,} blocks".format(output, *read.cells.shape) + _note(substitutes)))


def _is_other_file(path: Path) -> bool:
    """Whether it is a file and no world. The structures' reader tells a format by its contents, or says what it is."""
    if not os.path.isfile(path):  # noqa: PTH113 - Path's raises for a long name
        return False
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(_SQLITE)) != _SQLITE
    return True


def _read_world(
    source: str, output: Path, first: str | None, second: str | None, plugins: list[Path], progress: Progress
) -> StructureBlocks:
    # These are slow to import.
    from ecsworld.cli.parsing import parse_cell
    from ecsworld.cli.world_box import read_world_box
    from ecsworld.saves.catalogue import list_worlds, named_or_path

    if not os.path.isfile(world := named_or_path(source)):  # noqa: PTH113 - as above
        hint = did_you_mean(source, (each.name for each in list_worlds()))
        raise BadValueError(
            f"{source} is neither a saved world nor a structure, whose name ends in {', '.join(SUFFIXES)}.{hint}"
        )
    _refuse_same(world, output)
    if first is None or second is None:
        raise BadValueError("A world is endless, so choose a box of it: --from X,Y,Z --to X,Y,Z.")
    return read_world_box(world, parse_cell(first, "--from"), parse_cell(second, "--to"), plugins, progress)


def _refuse_same(source: Path, output: Path) -> None:
    if os.path.exists(source) and os.path.exists(output) and source.samefile(output):  # noqa: PTH110 - as above
        raise BadValueError(f"{output} is the file that is being converted. Give the new file another name.")


def _note(substitutes: Mapping[str, str]) -> str:
    count = len(substitutes)
    return f", with {count:,} substitute{'s' * (count > 1)}, which `ecsworld inspect` lists." if count else "."
