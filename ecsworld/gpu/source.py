"""Reads GLSL files, following #include."""

import re
from collections.abc import Mapping
from pathlib import Path

_INCLUDE = re.compile(r'^#include "([^"]+)"$', re.MULTILINE)


def assemble(path: Path, defines: Mapping[str, object]) -> str:
    """The whole text of a shader. Each file is included once."""
    seen: set[Path] = set()

    def expand(file: Path) -> str:
        if file in seen:
            return ""
        seen.add(file)
        return _INCLUDE.sub(lambda match: expand(file.parent / match[1]), file.read_text(encoding="utf-8"))

    header = ["#version 330 core", *(f"#define {name} {value}" for name, value in defines.items())]
    return "\n".join([*header, expand(path)])
