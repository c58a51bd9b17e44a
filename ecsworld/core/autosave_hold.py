"""Lets work that spans frames put off autosaves, while a save would hold half of it."""

from collections.abc import Iterator
from contextlib import contextmanager


class AutosaveHold:
    def __init__(self) -> None:
        self.holders = 0
        self.last_frame = -1
        """That in which an autosave last took a snapshot, and so left no time for such work."""

    @contextmanager
    def holding(self, wanted: bool) -> Iterator[None]:
        self.holders += wanted
        try:
            yield
        finally:
            self.holders -= wanted
