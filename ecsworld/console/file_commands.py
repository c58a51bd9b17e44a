"""The built-in commands that read and write structures' files. Their docstrings are their help."""

import itertools
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from ecsworld.build_tools.tools import BuildTools
from ecsworld.console.argument_types import ArgumentType
from ecsworld.console.building_arguments import builder
from ecsworld.console.commands import spelled
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean, printable
from ecsworld.files.names import as_text, on_disk
from ecsworld.gltf.files import find_file
from ecsworld.voxel.structures.structure import SUFFIXES
from ecsworld.voxel.structures.suffixes import is_structure, written_suffix

_MAX_LISTED = 2000
"""Of a folder's entries, since Tab looks at each key."""
_USUAL = ".schem"
"""What a name with no suffix is written as, and so what is looked for first."""
_ESCAPE = re.compile(r"\\(?=\W)")
"""As a terminal writes a space or a bracket in a path."""


def _path(typed: str) -> Path:
    """A file manager or a terminal may have put it in quotes."""
    text = typed[1:-1] if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\"" else typed
    return Path(os.path.expanduser(on_disk(text.replace("\\", "/")))).absolute()  # noqa: PTH111 - Path's may raise


def _refuse_folder(path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112 - Path's raises for a long name
        raise BadValueError(f"{printable(str(path))} is a folder. Name a file, such as house.schem.")


def _entries(folder: Path) -> list[str]:
    """Its structures and folders."""
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        shown = (entry for entry in itertools.islice(entries, _MAX_LISTED) if not entry.name.startswith("."))
        return sorted(as_text(e.name) + "/" * e.is_dir() for e in shown if e.is_dir() or is_structure(Path(e.name)))
    return []


def _suggest(world: World, words: Sequence[str]) -> list[str]:
    folder = words[0][: words[0].replace("\\", "/").rfind("/") + 1]
    return [folder + name for name in _entries(_path(folder))]


_File = Annotated[str, ArgumentType(lambda world, words: words[0], _suggest, is_text=True)]


@spelled("import")
def import_file(world: World, file: _File) -> str:
    """Reads a .vox, .schem, .schematic, .litematic, .nbt or .mts file into your clipboard.

    A relative path starts from the folder in which the game was started. You may also drop the file on the window.
    """
    path = _path(file)
    names = itertools.product((path, _path(_ESCAPE.sub("", file))), dict.fromkeys(("", _USUAL, *SUFFIXES)))
    found = (find_file(Path(), f"{stem}{suffix}") for stem, suffix in names)
    if (existing := next(filter(None, found), None)) is None:
        _refuse_folder(path)
        hint = did_you_mean(path.name, _entries(path.parent))
        raise BadValueError(f"There is no file {printable(str(path))}.{hint}")
    return world.resource(BuildTools).import_file(builder(world), existing)


@spelled("export")
def export_file(world: World, file: _File) -> str:
    """Writes your clipboard to a .schem, .vox or .glb file.

    A relative path starts from the folder in which the game was started. A file that is there is kept as NAME-old.
    """
    path = _path(file)
    _refuse_folder(path)
    written_suffix(path := path if path.suffix else path.with_suffix(_USUAL))
    return world.resource(BuildTools).export_file(builder(world), path)


COMMANDS = import_file, export_file
