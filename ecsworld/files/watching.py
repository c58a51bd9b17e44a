"""Notices saved files by polling, which works alike on every system and for every way of saving."""

import sys
from collections.abc import Iterable
from pathlib import Path

from ecsworld.files import win32

INTERVAL = 0.2
"""Seconds between two looks at a file."""

Stamp = tuple[int, int, int, int] | None
_UNKNOWN = (0, 0, -1, 0)


class Watch:
    """Files that are loaded together."""

    def __init__(self) -> None:
        self._loaded: dict[Path, Stamp] = {}
        self._last: dict[Path, Stamp] = {}

    def follow(self, files: Iterable[Path], read_at: int | None = None) -> None:
        """Watches these from now on. One that was written after read_at, in time_ns, counts as changed."""
        known, self._loaded = self._loaded, {}
        for path in files:
            stamp = known[path] if path in known else stamp_of(path)
            late = path not in known and read_at is not None and stamp is not None and stamp[0] >= read_at
            self._loaded[path] = _UNKNOWN if late else stamp

    def doubt(self) -> None:
        """Counts the files as changed."""
        self._loaded = dict.fromkeys(self._loaded, _UNKNOWN)

    def changed(self) -> bool:
        """True once for each change, when it has held still for two looks: a save may take several writes."""
        last, self._last = self._last, {path: stamp_of(path) for path in self._loaded}
        if self._last == self._loaded or self._last != last:
            return False
        self._loaded = self._last
        return True


class PollTimer:
    """Spreads the looks at many watches evenly over the frames of an interval."""

    def __init__(self) -> None:
        self._phase = 0.0

    def due(self, count: int, dt: float) -> list[int]:
        start, end = self._phase, self._phase + min(dt / INTERVAL, 1.0)
        self._phase = end % 1
        return [index % count for index in range(int(start * count), int(end * count))]


def stamp_of(path: Path) -> Stamp:
    """Changes whenever the file does. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    # A copy may keep the old modification time and size, but not the change time, nor a rename the inode.
    changed = status.st_ctime_ns
    if sys.platform == "win32":
        # There, ctime is when the file was made.
        changed = max(changed, status.st_mtime_ns, win32.change_time_ns(path))
    return changed, status.st_mtime_ns, status.st_size, status.st_ino
