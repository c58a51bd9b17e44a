"""Joins GLSL files, following #include, and remembers where each line came from."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ecsworld.files.snippet import Snippet
from ecsworld.gpu.device import GpuError

_INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+)"\s*(//.*)?')
_VERSION = re.compile(r"\s*#\s*version\b.*")
# Mesa writes 0:12(5): error:, Nvidia 0(12) : error C0000:, and AMD, Intel and Apple ERROR: 0:12:.
_LOG_LINE = re.compile(r"(?P<level>\w+: )?\d+[:(](?P<line>\d+)(?:\(\d+\)|\))? ?: *(?P<text>.*)")


class ShaderError(GpuError):
    """GLSL that cannot be read, compiled or linked."""


@dataclass(frozen=True, slots=True)
class ShaderSource:
    text: str
    locations: list[str]
    """The file and line of each line."""

    def explain(self, log: str) -> str:
        """The first error in a driver's log, with its line number mapped to our file and line. Later errors mostly
        follow from it.
        """
        for line in log.splitlines():
            found = _LOG_LINE.match(line.strip())
            if found and "warning" not in f"{found['level']}{found['text'][:8]}".casefold():
                location = self.locations[min(max(int(found["line"]), 1), len(self.locations)) - 1]
                return f"{location}: {re.sub(r'^(preprocessor )?error[^:]*: *', '', found['text'])}"
        return " ".join(log.split())


def assemble(
    parts: Iterable[Path | Snippet], defines: Mapping[str, object], read: Callable[[Path], str]
) -> ShaderSource:
    """The whole text of a shader. Each file is included once."""
    lines = ["#version 330 core", *(f"#define {name} {value}" for name, value in defines.items())]
    locations = ["the header"] * len(lines)
    guards: dict[Path, str] = {}

    def add(location: str, *texts: str) -> None:
        lines.extend(texts)
        locations.extend([location] * len(texts))

    def add_text(snippet: Snippet, include_stack: tuple[Path, ...]) -> None:
        location = f"{snippet.file}:{snippet.line}"
        for number, line in enumerate(snippet.text.removesuffix("\n").split("\n")):
            if snippet.spread:
                location = f"{snippet.file}:{snippet.line + number}"
            if included := _INCLUDE.fullmatch(line):
                add_file(snippet.file.parent / included[1], include_stack, f"{location}: ")
            else:
                # Some drivers reject anything but ASCII, even in a comment.
                add(location, "" if _VERSION.fullmatch(line) else line.encode("ascii", "replace").decode())

    def add_file(file: Path, include_stack: tuple[Path, ...], included_at: str) -> None:
        try:
            text, real = read(file), file.resolve()
        except ShaderError as error:
            raise ShaderError(f"{included_at}{error}") from None
        if real not in include_stack:
            # A guard, not a list of files seen: the first #include may be in an #ifdef that is off.
            guard = guards.setdefault(real, f"INCLUDED_{len(guards)}")
            add(f"{file}:1", f"#ifndef {guard}", f"#define {guard}")
            add_text(Snippet(text, file, 1), (*include_stack, real))
            add(locations[-1], "#endif")

    for part in parts:
        if isinstance(part, Snippet):
            add_text(part, ())
        else:
            add_file(part, (), "")
    return ShaderSource("\n".join(lines), locations)
