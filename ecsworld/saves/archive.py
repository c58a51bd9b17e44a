"""Brings a chunk's saved edits back when they are needed."""

from concurrent.futures import Executor, Future

from ecsworld.errors import BadValueError
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.faults import Faults
from ecsworld.saves.chunks import NamedEdits
from ecsworld.saves.file import WorldFile
from ecsworld.voxel.column import Column
from ecsworld.voxel.layout import SIZE, Key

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

    def ready(self, key: Key) -> bool:
        if self._lockstep or key not in self._file.index:
            return True
        if key not in self._ahead:
            self._ahead[key] = self._disk.submit(self._file.read_chunk, key)
            if len(self._ahead) > MOST_AHEAD:
                self._ahead.pop(next(iter(self._ahead))).cancel()
        return self._ahead[key].done()

    def load(self, key: Key) -> Column | None:
        if key not in self._file.index:
            return None
        edits = (self._ahead.pop(key, None) or self._disk.submit(self._file.read_chunk, key)).result()
        try:
            if edits is not None:
                return edits.column(self._blocks.id_or_placeholder)
        except BadValueError:
            self._disk.submit(self._file.unreadable.add, key)
        self._faults.advise(
            f"In the world {self._file.path}, the chunk at x = {key[0] * SIZE}, z = {key[1] * SIZE} is damaged."
            " It is shown as it was generated. The rest of the world is not affected."
        )
        return None
