"""Joins GLSL files, following #include, and remembers where each line came from."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ecsworld.gpu.device import GpuError

_INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+)"\s*(//.*)?')
_VERSION = re.compile(r"\s*#\s*version\b.*")
# Mesa writes 0:12(5): error:, Nvidia 0(12) : error C0000:, and AMD, Intel and Apple ERROR: 0:12:.
_COMPLAINT = re.compile(r"(?P<level>\w+: )?\d+[:(](?P<line>\d+)(?:\(\d+\)|\))? ?: *(?P<text>.*)")


class ShaderError(GpuError):
    """GLSL that cannot be read, compiled or linked."""


@dataclass(frozen=True, slots=True)
class Snippet:
    """GLSL that is a string in another file."""

    text: str
    file: Path
    line: int
    """Where it begins."""
    spread: bool = True
    """Whether its lines are lines of that file, as they are between triple quotes."""


@dataclass(frozen=True, slots=True)
class ShaderSource:
    text: str
    places: list[str]
    """The file and line of each line."""

    def explain(self, log: str) -> str:
        """A driver's first complaint, with our place for its line number. The rest mostly follow from it."""
        for line in log.splitlines():
            found = _COMPLAINT.match(line.strip())
            if found and "warning" not in f"{found['level']}{found['text'][:8]}".casefold():
                place = self.places[min(max(int(found["line"]), 1), len(self.places)) - 1]
                return f"{place}: {re.sub(r'^(preprocessor )?error[^:]*: *', '', found['text'])}"
        return " ".join(log.split())


def assemble(
    parts: Iterable[Path | Snippet], defines: Mapping[str, object], read: Callable[[Path], str]
) -> ShaderSource:
    """The whole text of a shader. Each file is included once."""
    lines = ["#version 330 core", *(f"#define {name} {value}" for name, value in defines.items())]
    places = ["the header"] * len(lines)
    guards: dict[Path, str] = {}

    def add(place: str, *texts: str) -> None:
        lines.extend(texts)
        places.extend([place] * len(texts))

    def add_text(snippet: Snippet, within: tuple[Path, ...]) -> None:
        place = f"{snippet.file}:{snippet.line}"
        for number, line in enumerate(snippet.text.removesuffix("\n").split("\n")):
            if snippet.spread:
                place = f"{snippet.file}:{snippet.line + number}"
            if included := _INCLUDE.fullmatch(line):
                add_file(snippet.file.parent / included[1], within, f"{place}: ")
            else:
                # Some drivers reject anything but ASCII, even in a comment.
                add(place, "" if _VERSION.fullmatch(line) else line.encode("ascii", "replace").decode())

    def add_file(file: Path, within: tuple[Path, ...], asked_at: str) -> None:
        try:
            text, real = read(file), file.resolve()
        except ShaderError as error:
            raise ShaderError(f"{asked_at}{error}") from None
        if real not in within:
            # A guard, not a list of files seen: the first #include may be in an #ifdef that is off.
            guard = guards.setdefault(real, f"INCLUDED_{len(guards)}")
            add(f"{file}:1", f"#ifndef {guard}", f"#define {guard}")
            add_text(Snippet(text, file, 1), (*within, real))
            add(places[-1], "#endif")

    for part in parts:
        if isinstance(part, Snippet):
            add_text(part, ())
        else:
            add_file(part, (), "")
    return ShaderSource("\n".join(lines), places)
