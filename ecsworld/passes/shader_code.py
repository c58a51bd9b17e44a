"""Finds where a plugin's GLSL is written, so that an error in it can name the file and line."""

import ast
import os
import re
from pathlib import Path
from typing import TypeAlias

from ecsworld.core.asset_paths import asset_path
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.tracebacks import call_site
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.files.snippet import Snippet

Code: TypeAlias = Path | Snippet


def to_code(ownership: Ownership, shader: str | os.PathLike[str]) -> Code:
    if not isinstance(shader, str | os.PathLike):
        raise BadValueError(f"A shader is GLSL in a string, or the path of a file, not {shader!r}.")
    if isinstance(shader, str) and re.search(r"[;{\n]", shader):
        file, line = call_site()
        return _located(shader, Path(file).absolute(), line)
    path = asset_path(ownership, shader)
    if not path.is_file():
        # Path(__file__).parent / name is relative to the working folder in a script that was run by a relative path.
        if Path(shader).is_file():
            return Path(shader).absolute()
        hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        raise BadValueError(f"There is no shader file {path}.{hint}")
    return path


def _located(text: str, file: Path, called_at: int) -> Snippet:
    """Finds a string literal's line. A string that was built at run time gets the line of the call."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return Snippet(text, file, called_at, spread=False)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value == text and node.end_lineno is not None:
            # Counted from the end, because a backslash may follow the opening quotes.
            first = node.end_lineno - text.count("\n")
            return Snippet(text, file, max(first, node.lineno), spread=first >= node.lineno)
    return Snippet(text, file, called_at, spread=False)
