"""Code that is a string inside another file."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Snippet:
    """Such as GLSL in a plugin. Its errors are reported at that file and line."""

    text: str
    file: Path
    line: int
    """Where it begins."""
    spread: bool = True
    """Whether its lines map one to one to the file's, as they do between triple quotes."""
