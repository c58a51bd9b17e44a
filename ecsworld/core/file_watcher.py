"""The one watcher of files, and the event that every kind of hot reload handles.

It polls instead of using the system's notifications, which arrive on another thread at a time of their own. Polling
keeps `Game` deterministic, and also sees a link's target, a folder that is replaced and one that does not exist yet.
"""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ecsworld.files.stamps import Stamp, stamp_of

POLL_INTERVAL = 0.2
"""Seconds between two polls of a file."""
_MIN_BATCH = 64
"""Groups polled in one frame. Plugins that are saved together should be reloaded together."""
_INVALID = (0, 0, -1, 0)
"""A stamp that no file has."""


@dataclass(frozen=True, slots=True)
class FilesChanged:
    """Files of one watched group have been saved, created or deleted."""

    key: Hashable
    """What was passed to FileWatcher.watch."""
    paths: tuple[Path, ...]


@dataclass(slots=True)
class _Group:
    paths: list[Path] = field(default_factory=list)
    loaded: dict[Path, Stamp] = field(default_factory=dict)
    last_poll: dict[Path, Stamp] = field(default_factory=dict)

    def poll(self) -> tuple[Path, ...]:
        """The changed files, once two polls in a row agree: a save may take several writes."""
        previous, self.last_poll = self.last_poll, {path: stamp_of(path) for path in self.loaded}
        if self.last_poll == self.loaded or self.last_poll != previous:
            return ()
        before, self.loaded = self.loaded, self.last_poll
        return tuple(path for path, stamp in self.loaded.items() if stamp != before[path])


class FileWatcher:
    """Watches groups of files that are loaded together, such as a model and its textures."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, _Group] = {}
        self._due: list[Hashable] = []
        self._elapsed = 0.0

    def watch(self, key: Hashable, paths: Iterable[Path], read_at: int | None = None) -> None:
        """Sets a group's files, which need not exist. A new one written after read_at (time_ns) counts as changed."""
        group = self._groups.get(key) or self._groups.setdefault(key, _Group())
        if (paths := list(paths)) != group.paths:
            known, group.paths = group.loaded, paths
            group.loaded = {path: known[path] if path in known else _first_stamp(path, read_at) for path in paths}

    def unwatch(self, key: Hashable) -> None:
        self._groups.pop(key, None)

    def invalidate(self, key: Hashable) -> None:
        """Counts a group's files as changed."""
        if (group := self._groups.get(key)) is not None:
            group.loaded = dict.fromkeys(group.loaded, _INVALID)

    def poll(self, dt: float) -> Iterator[FilesChanged]:
        """Polls each group once an interval. Many groups are spread over the interval's frames."""
        self._elapsed += dt
        if self._elapsed >= POLL_INTERVAL and not self._due:
            self._elapsed %= POLL_INTERVAL
            self._due = list(self._groups)
        count = max(_MIN_BATCH, math.ceil(len(self._groups) * dt / POLL_INTERVAL))
        batch, self._due = self._due[:count], self._due[count:]
        for key in batch:
            if key in self._groups and (paths := self._groups[key].poll()):
                yield FilesChanged(key, paths)


def _first_stamp(path: Path, read_at: int | None) -> Stamp:
    stamp = stamp_of(path)
    return _INVALID if read_at is not None and stamp is not None and stamp[0] >= read_at else stamp
