"""Relocates the paths that a world has saved, when its project is copied or moved."""

import functools
import ntpath
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeAlias

from ecsworld.saves.storage.schema import Meta

Parts: TypeAlias = tuple[str, ...]
"""An absolute path, which may have been written on another system."""

_WINDOWS = re.compile(r"[A-Za-z]:[/\\]|[/\\]{2}[^/\\]")
_DEEPEST_WORLD = 3
"""Parts in the path from a project's folder to its world, when that has to be guessed."""


@dataclass(frozen=True, slots=True)
class Move:
    """A folder's old and new location."""

    old: Parts
    new: Path
    whole: bool = False
    """Whether the folder is known to have come with the world, so that even a path to no file follows."""
    copied: bool = False


class Relocation:
    def __init__(self, world: Path, meta: Meta, scene: Path | None = None, known: Iterable[Move] = ()) -> None:
        """`scene` is the one being opened. `known` has moves found otherwise, for a world that stores no folder."""
        self._world = world
        self._guessing = not meta.folder
        moves = [Move(old, world.parent)] if (old := parts_of(meta.folder)) else list(known)
        self._moves = [move for move in _with_scene(moves, world, meta.scene, scene) if move.old != move.new.parts]
        self.follow = functools.lru_cache(4096)(self._follow)

    @property
    def possible(self) -> bool:
        return self._guessing or bool(self._moves)

    def _follow(self, written: str) -> Path | None:
        """Where an absolute path leads now. None if it is right as it is."""
        if not self.possible or not (parts := parts_of(written)):
            return None
        for form in _spellings(parts):
            for move in self._moves:
                if (path := _moved(form, move)) is not None and _is_wanted(path, form, move):
                    return path
        return self._guess(parts) if self._guessing else None

    def _guess(self, parts: Parts) -> Path | None:
        """For a world that does not say where it was saved. A path follows only to a file that is there."""
        world, gone = self._world, not os.path.lexists(Path(*parts))
        if _is_inside(parts, world.parent.parts):
            return None
        for depth in range(1, min(_DEEPEST_WORLD + 1, len(world.parts) - 1)):
            for length in range(2, len(parts)):
                twin = Path(*parts[:length], *world.parts[-depth:])
                path = world.parents[depth - 1].joinpath(*parts[length:])
                if twin == world:
                    return None
                # The original project has the same world in the same place, unless it has gone.
                if (os.path.lexists(twin) and os.path.lexists(path)) or (gone and os.path.isfile(path)):  # noqa: PTH113
                    return path
        return None


def parts_of(written: str) -> Parts:
    """Empty unless it is an absolute path."""
    if _WINDOWS.match(written):
        return PureWindowsPath(ntpath.normpath(written)).parts
    return PurePosixPath(posixpath.normpath(written)).parts if written.startswith("/") else ()


def _with_scene(moves: list[Move], world: Path, written: str, opened: Path | None) -> Iterator[Move]:
    """Adds the moves that the scene implies. It shows where the project is, and whether that came with the world."""
    own = next((move for move in moves if move.new == world.parent), None)
    before = parts_of(written)
    if own is not None and written.startswith("./"):
        before = (*own.old, *PurePosixPath(written).parts)
    now = _moved(before, own) if own is not None and before else None
    if own is not None and now is not None and os.path.isfile(now):  # noqa: PTH113 - Path's raises for a long name
        copied = os.path.lexists(Path(*before))
        yield Move(own.old, own.new, True, copied)
        yield Move(before[:-1], now.parent, True, copied)
    yield from moves
    if opened is not None and before[-1:] == (opened.name,):
        yield Move(before[:-1], opened.parent)


def _spellings(parts: Parts) -> list[Parts]:
    """The path as it was written, and with links to folders resolved."""
    with suppress(ValueError, OSError):
        if (path := Path(*parts)).is_absolute():
            return [parts, Path(os.path.realpath(path.parent), path.name).parts]
    return [parts]


def _moved(parts: Parts, move: Move) -> Path | None:
    """The path that relates to the new folder as this one did to the old."""
    shared = sum(takewhile(bool, map(eq, parts, move.old)))
    kept = len(move.new.parts) - (len(move.old) - shared)
    return Path(*move.new.parts[:kept], *parts[shared:]) if shared and kept > 0 else None


def _is_wanted(path: Path, before: Parts, move: Move) -> bool:
    inside = _is_inside(before, move.old)
    already = _is_inside(before, move.new.parts) and not (inside and len(move.old) > len(move.new.parts))
    if already or path.parts == before:
        return False
    if not inside:
        return os.path.isfile(path)  # noqa: PTH113 - Path's raises for a long name
    return os.path.lexists(path) or (move.whole and (move.copied or not os.path.lexists(Path(*before))))


def _is_inside(parts: Parts, folder: Parts) -> bool:
    return parts[: len(folder)] == folder
