"""Loads a chunk's saved edits from the world file when the chunk comes into range."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress

from ecsworld.core.faults import Faults
from ecsworld.errors import BadValueError
from ecsworld.saves.storage.chunk_format import NamedEdits
from ecsworld.saves.storage.errors import SaveError
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.storage.edits import SavedEdits
from ecsworld.voxel.storage.store import VoxelStore

MAX_PREFETCHED = 512
"""Beyond this many, the oldest prefetched reads are dropped: their chunks left the range before they were used."""


class SavedChunkReader:
    def __init__(
        self, file: WorldFile, disk: Executor, block_id: Callable[[str], int], faults: Faults, lockstep: bool
    ) -> None:
        self._file = file
        self._disk = disk
        self._block_id = block_id
        self._faults = faults
        self._lockstep = lockstep
        # A chunk is loaded before it is edited, and loading removes it from here, so no entry can be stale.
        self._prefetched: dict[Key, Future[NamedEdits | None]] = {}
        self.failed: set[Key] = set()
        """Chunks that are in the game without their saved edits, because the read failed."""

    def __contains__(self, key: Key) -> bool:
        return key in self._file.index

    def __iter__(self) -> Iterator[Key]:
        return iter(self._file.index)

    def read_later(self, keys: Sequence[Key]) -> Future[dict[Key, SavedEdits]]:
        def read() -> dict[Key, SavedEdits]:
            return {key: edits for key in keys if (edits := self._file.read_chunk(key)) is not None}

        return self._disk.submit(read)

    def ready(self, key: Key) -> bool:
        """Whether load would return without waiting. If not, it starts the read."""
        if self._lockstep or key not in self._file.index:
            return True
        if key not in self._prefetched:
            self._prefetched[key] = self._disk.submit(self._file.read_chunk, key)
            if len(self._prefetched) > MAX_PREFETCHED:
                self._prefetched.pop(next(iter(self._prefetched))).cancel()
        return self._prefetched[key].done()

    def load(self, key: Key) -> ChunkColumn | None:
        if key not in self._file.index or key in self.failed:
            return None
        try:
            return self._read(key)
        except SaveError as error:
            self.failed.add(key)
            self._faults.pin(
                SavedChunkReader,
                f"Part of the world {self._file.path} cannot be read: {error}. It is tried again every few seconds.",
            )
            return None

    def retry_failed(self, store: VoxelStore, wait: bool) -> None:
        """Retries the failed reads. Edits that have been made since go on top of the saved ones."""
        if wait:
            self._prefetched = {key: read for key, read in self._prefetched.items() if key not in self.failed}
        for key in [key for key in self.failed if wait or self.ready(key)]:
            with suppress(SaveError):
                saved, since = self._read(key), store.edits.unsaved.get(key)
                if saved is not None and since is not None:
                    store.edits.put(key, saved.with_edits(since))
                self.failed.discard(key)
                store.regenerate([key])
        if not self.failed:
            self._faults.clear(SavedChunkReader)

    def _read(self, key: Key) -> ChunkColumn | None:
        edits = (self._prefetched.pop(key, None) or self._disk.submit(self._file.read_chunk, key)).result()
        try:
            if edits is not None:
                return edits.column(self._block_id)
        except BadValueError:
            self._disk.submit(self._file.unreadable.add, key)
        self._faults.show_warning(
            f"In the world {self._file.path}, the chunk at x = {key[0] * SIZE}, z = {key[1] * SIZE} is damaged."
            " It is shown as it was generated. The rest of the world is not affected."
        )
        return None
