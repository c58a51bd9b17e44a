"""Brings a chunk's saved edits back when they are needed."""

from concurrent.futures import Executor, Future
from contextlib import suppress

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.faults import Faults
from ecsworld.errors import BadValueError
from ecsworld.saves.chunks import NamedEdits
from ecsworld.saves.errors import SaveError
from ecsworld.saves.file import WorldFile
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.storage.store import VoxelStore

MOST_AHEAD = 512
"""Reads whose chunks went out of range before they were adopted are forgotten, beyond this many."""


class ChunkArchive:
    def __init__(self, file: WorldFile, disk: Executor, blocks: BlockIds, faults: Faults, lockstep: bool) -> None:
        self._file = file
        self._disk = disk
        self._blocks = blocks
        self._faults = faults
        self._lockstep = lockstep
        # Every edit begins with a load, which takes its chunk out of here, so none of these can be out of date.
        self._ahead: dict[Key, Future[NamedEdits | None]] = {}
        self.missed: set[Key] = set()
        """Chunks that are in play without their saved edits, which could not be reached."""

    def ready(self, key: Key) -> bool:
        if self._lockstep or key not in self._file.index:
            return True
        if key not in self._ahead:
            self._ahead[key] = self._disk.submit(self._file.read_chunk, key)
            if len(self._ahead) > MOST_AHEAD:
                self._ahead.pop(next(iter(self._ahead))).cancel()
        return self._ahead[key].done()

    def load(self, key: Key) -> ChunkColumn | None:
        if key not in self._file.index or key in self.missed:
            return None
        try:
            return self._read(key)
        except SaveError as error:
            self.missed.add(key)
            self._faults.pin(
                ChunkArchive,
                f"Part of the world {self._file.path} cannot be read: {error}. It is tried again every few seconds.",
            )
            return None

    def catch_up(self, store: VoxelStore, wait: bool) -> None:
        """Puts the edits that were missed under those that have been made since."""
        if wait:
            self._ahead = {key: read for key, read in self._ahead.items() if key not in self.missed}
        for key in [key for key in self.missed if wait or self.ready(key)]:
            with suppress(SaveError):
                saved, since = self._read(key), store.edits.unsaved.get(key)
                if saved is not None and since is not None:
                    store.edits.put(key, saved.under(since))
                self.missed.discard(key)
                store.regenerate([key])
        if not self.missed:
            self._faults.clear(ChunkArchive)

    def _read(self, key: Key) -> ChunkColumn | None:
        edits = (self._ahead.pop(key, None) or self._disk.submit(self._file.read_chunk, key)).result()
        try:
            if edits is not None:
                return edits.column(self._blocks.id_or_placeholder)
        except BadValueError:
            self._disk.submit(self._file.unreadable.add, key)
        self._faults.show_warning(
            f"In the world {self._file.path}, the chunk at x = {key[0] * SIZE}, z = {key[1] * SIZE} is damaged."
            " It is shown as it was generated. The rest of the world is not affected."
        )
        return None
