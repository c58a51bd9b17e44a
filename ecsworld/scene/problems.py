"""Errors and warnings in a scene file, with their lines."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NoReturn, TypeAlias

from ecsworld.errors import printable, truncated
from ecsworld.files.text import MAX_MESSAGE_LENGTH, TextFileError
from ecsworld.files.toml.scanner import KeyPath, first_lines, format_key

ProblemKind: TypeAlias = Literal["error", "model", "warning"]
"""A "model" problem is an error after which the prop is kept, to be shown as a placeholder."""

MAX_ERRORS = 10_000
_MAX_SUGGESTIONS = 50
_MAX_KEY_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Problem:
    file: Path
    line: int
    key: str
    message: str
    kind: ProblemKind = "error"

    def __str__(self) -> str:
        label = "warning" if self.kind == "warning" else "error"
        subject = f"{self.key}: " if self.key else ""
        return f"{printable(str(self.file))}:{self.line}: {label}: {subject}{self.message}"


@dataclass(frozen=True)
class SceneSource:
    file: Path
    """As the user named it."""
    text: str = field(repr=False)
    """Decoded and made valid TOML, line for line with the file."""

    def problem(self, key: KeyPath, message: str, kind: ProblemKind = "error") -> Problem:
        """A key that is not in the file gets the line of the nearest table around it."""
        line = next((self._lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self._lines), 1)
        name, message = truncated(format_key(key), _MAX_KEY_LENGTH), truncated(message, MAX_MESSAGE_LENGTH)
        return Problem(self.file, line, printable(name), printable(message), kind)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return first_lines(self.text)


class ProblemReport:
    """Collects the problems that are found while a scene is read."""

    def __init__(self, source: SceneSource) -> None:
        self._source = source
        self._problems: list[Problem] = []
        self._suggestions = 0
        self.errors = 0

    def add(self, key: KeyPath, message: str, kind: ProblemKind = "error") -> None:
        self._problems.append(self._source.problem(key, message, kind))
        self.errors += kind == "error"
        if self.errors > MAX_ERRORS:
            first = next(problem for problem in self.in_file_order() if problem.kind == "error")
            raise _too_many(first)

    def abort(self, key: KeyPath, message: str) -> NoReturn:
        raise _too_many(self._source.problem(key, message))

    def line_of(self, key: KeyPath) -> int:
        return self._source.problem(key, "").line

    def may_suggest(self) -> bool:
        """Whether to look for a similar name. Thousands of wrong names among thousands of right ones take minutes."""
        self._suggestions += 1
        return self._suggestions <= _MAX_SUGGESTIONS

    def in_file_order(self) -> tuple[Problem, ...]:
        return tuple(sorted(self._problems, key=lambda problem: problem.line))


def _too_many(first: Problem) -> TextFileError:
    message = f"{first.key}: {first.message} There are more than {MAX_ERRORS:,} errors, so no others are listed."
    return TextFileError(first.file, message, first.line)
