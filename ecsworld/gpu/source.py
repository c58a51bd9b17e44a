"""Reads GLSL files, following #include."""

import re
from collections.abc import Mapping
from pathlib import Path

_INCLUDE = re.compile(r'^#include "([^"]+)"$', re.MULTILINE)


def assemble(path: Path, defines: Mapping[str, object]) -> str:
    """The whole text of a shader. Each file is included once."""

    def expand(file: Path) -> str:
        # A guard, not a list of files seen: the first #include may be in an #ifdef that is off.
        guard = "INCLUDED_" + re.sub(r"\W", "_", file.name).upper()
        text = _INCLUDE.sub(lambda match: expand(file.parent / match[1]), file.read_text(encoding="utf-8"))
        return f"#ifndef {guard}\n#define {guard}\n{text}#endif"

    header = ["#version 330 core", *(f"#define {name} {value}" for name, value in defines.items())]
    return "\n".join([*header, expand(path)])
