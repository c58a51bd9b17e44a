"""Detects whether a file is a scene, without quoting its contents.

A world may come from a stranger and name any file as its scene. Reading that as a scene would quote it in errors, and
prop mode would write to it.
"""

import re
from pathlib import Path
from typing import Any

from ecsworld.files.text import TextFileError
from ecsworld.files.toml.parsing import parse
from ecsworld.scene.reading import tables
from ecsworld.scene.reading.scene_file import read_text
from ecsworld.scene.reading.sections import to_valid_toml

_TABLES: dict[str, type[tables.Table]] = {
    "world": tables.WorldTable,
    "player": tables.PlayerTable,
    "props": tables.PropTable,
    "lights": tables.LightTable,
    "entities": tables.EntityTable,
    "blocks": tables.BoxTable,
    "structures": tables.StructureTable,
}
_PROPS = re.compile(r"^[ \t]*\[\[props\]\]", re.MULTILINE)
_MODEL = re.compile(r"^[ \t]*model[ \t]*=", re.MULTILINE)
_HEADER = re.compile(r"^[ \t]*\[(world|player|\[(props|lights|entities|blocks|structures)\])\]", re.MULTILINE)


def is_scene(path: Path, world_folder: Path) -> bool:
    """Raises for what seems to be a broken scene. A file with only comments is a scene only in world_folder."""
    real = path.resolve()
    is_toml = real.suffix.lower() == ".toml"
    try:
        # The system's files in /proc have no size, and reading one may block.
        text = read_text(real) if real.stat().st_size else ""
    except (TextFileError, OSError):
        return False
    if is_toml and (not text.strip() or (_PROPS.search(text) and _MODEL.search(text))):
        return True
    line = None
    try:
        document = parse(to_valid_toml(text), path)
    except TextFileError as error:
        line = error.line
    else:
        if not document:
            return is_toml and real.parent == world_folder
        if all(_is_scene_key(name, value) for name, value in document.items()):
            return True
    if is_toml and _HEADER.search(text):
        raise TextFileError(path, "This cannot be used as a scene. `ecsworld check` says why.", line)
    return False


def _is_scene_key(name: str, value: Any) -> bool:
    if name not in _TABLES:
        return name == "requires" and isinstance(value, list)
    items = value if isinstance(value, list) else [value]
    return all(isinstance(table, dict) and table.keys() <= _TABLES[name].by_key().keys() for table in items)
