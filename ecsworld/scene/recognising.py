"""Tells a scene from any other file, and repeats nothing that it holds.

A world may come from a stranger and name any file as its scene. Reading that as a scene would quote it in errors, and
prop mode would write to it.
"""

import re
from pathlib import Path
from typing import Any

from ecsworld.files.text import SceneError
from ecsworld.files.toml.syntax import mended, parse
from ecsworld.scene.scene_file import read_text
from ecsworld.scene.tables import LightTable, PlayerTable, PropTable, Table, WorldTable

_TABLES: dict[str, type[Table]] = {"world": WorldTable, "player": PlayerTable, "props": PropTable, "lights": LightTable}
_PROPS = re.compile(r"^[ \t]*\[\[props\]\]", re.MULTILINE)
_MODEL = re.compile(r"^[ \t]*model[ \t]*=", re.MULTILINE)
_HEADER = re.compile(r"^[ \t]*\[(world|player|\[props\]|\[lights\])\]", re.MULTILINE)


def is_scene(path: Path, home: Path) -> bool:
    """Raises SceneError for what seems to be a broken scene. A file of comments alone is one only in home."""
    real = path.resolve()
    named_so = real.suffix.lower() == ".toml"
    try:
        # The system's files in /proc have no size, and reading one may block.
        text = read_text(real) if real.stat().st_size else ""
    except (SceneError, OSError):
        return False
    if named_so and (not text.strip() or (_PROPS.search(text) and _MODEL.search(text))):
        return True
    line = None
    try:
        document = parse(mended(text), path)
    except SceneError as error:
        line = error.line
    else:
        if not document:
            return named_so and real.parent == home
        if all(_belongs(name, value) for name, value in document.items()):
            return True
    if named_so and _HEADER.search(text):
        raise SceneError(path, "This cannot be used as a scene. `ecsworld check` says why.", line)
    return False


def _belongs(name: str, value: Any) -> bool:
    if name not in _TABLES:
        return name == "requires" and isinstance(value, list)
    tables = value if isinstance(value, list) else [value]
    return all(isinstance(table, dict) and table.keys() <= _TABLES[name].model_fields.keys() for table in tables)
