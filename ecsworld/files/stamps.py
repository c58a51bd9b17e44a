"""Stamps: the metadata that tells whether a file has changed."""

import sys
from pathlib import Path

from ecsworld.files import win32

Stamp = tuple[int, int, int, int] | None
"""Change time, modification time, size and inode."""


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
