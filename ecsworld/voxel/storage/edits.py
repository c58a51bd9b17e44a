"""The edited blocks of each chunk, which are all that a save holds of the voxels."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Protocol

from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import Key
from ecsworld.voxel.storage.state_edits import StateEdits

CACHED_CHUNKS = 128


class SavedEdits(Protocol):
    """A chunk's edits, with blocks by name."""

    @property
    def palette(self) -> Sequence[str | None]: ...

    def column(self, block_id: Callable[[str], int]) -> ChunkColumn: ...


class Archive(Protocol):
    """Loads saved edits."""

    def __contains__(self, key: Key) -> bool: ...

    def __iter__(self) -> Iterator[Key]: ...

    def read_later(self, keys: Sequence[Key]) -> Future[dict[Key, SavedEdits]]:
        """For looking at chunks without loading them. Damaged ones are left out. It may fail with an EcsworldError."""

    def load(self, key: Key) -> ChunkColumn | None: ...

    def ready(self, key: Key) -> bool: ...


class Edits:
    """A column holds UNEDITED wherever nothing was written. Once it has been saved, it may leave memory."""

    def __init__(self) -> None:
        self.archive: Archive | None = None
        self.unsaved: dict[Key, ChunkColumn] = {}
        self.states = StateEdits()
        self.after_put: list[Callable[[Key], object]] = []
        """Callbacks, given each chunk whose edits have changed."""
        self._recent: OrderedDict[Key, ChunkColumn] = OrderedDict()

    def get(self, key: Key) -> ChunkColumn | None:
        column = self.in_memory(key)
        if column is None and self.archive is not None and (column := self.archive.load(key)) is not None:
            self._cache(key, column)
        return column

    def in_memory(self, key: Key) -> ChunkColumn | None:
        return self.unsaved.get(key) or self._recent.get(key)

    def put(self, key: Key, column: ChunkColumn) -> None:
        self.unsaved[key] = column
        self._recent.pop(key, None)
        for watcher in self.after_put:
            watcher(key)

    def ready(self, key: Key) -> bool:
        """Whether `get` would return without waiting for the disk. Calling this starts the read."""
        return self.archive is None or key in self.unsaved or key in self._recent or self.archive.ready(key)

    def mark_saved(self, key: Key, column: ChunkColumn) -> None:
        # It may have been edited again while it was being written.
        if self.unsaved.get(key) is column:
            self._cache(key, self.unsaved.pop(key))

    def _cache(self, key: Key, column: ChunkColumn) -> None:
        self._recent[key] = column
        if len(self._recent) > CACHED_CHUNKS:
            self._recent.popitem(last=False)
