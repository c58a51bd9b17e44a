"""The loader's errors and warnings."""

from collections.abc import Sequence
from pathlib import Path

from ecsworld.errors import EcsworldError, printable

EXPORT_AGAIN = "Export or download the model again."
_QUOTED_LENGTH = 120
_MAX_WARNINGS = 100


class ModelError(EcsworldError):
    """A model that cannot be loaded. A change to any of `files` may fix it."""

    def __init__(self, message: str, files: Sequence[Path] = ()) -> None:
        super().__init__(message)
        self.files = list(files)


class LoadError(Exception):
    """Raised inside the loader, which adds the file's name and turns it into a `ModelError`."""

    def __init__(self, place: str, cause: str, fix: str = EXPORT_AGAIN) -> None:
        super().__init__(f"{place}: {cause}. {fix}" if place else f"{cause}. {fix}")
        self.cause = cause
        self.fix = fix


class Warnings:
    """Collects warnings. An exporter repeats its mistakes, so each is reported once, with a count."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, place: str, text: str) -> None:
        self._places.setdefault(text, {})[place] = None

    def lines(self) -> list[str]:
        lines = []
        for text, places in list(self._places.items())[:_MAX_WARNINGS]:
            place = next(iter(places)) + (f" and {len(places) - 1} more" if len(places) > 1 else "")
            lines.append(printable(f"{place}: {text}" if place else text))
        if len(self._places) > _MAX_WARNINGS:
            lines.append(f"{len(self._places) - _MAX_WARNINGS} more warnings are not listed.")
        return lines


def quoted(value: object) -> str:
    """A value from a file, short enough for a message."""
    if isinstance(value, list | dict):
        return f"a list of {len(value)}" if isinstance(value, list) else "an object"
    text = str(value)
    text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return f"'{printable(text)}'" if isinstance(value, str) else text
