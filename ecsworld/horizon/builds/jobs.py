"""The steps that summarise some chunks of one tile: on the disk's thread, on the main thread, and on a worker."""

from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.workers import Workers
from ecsworld.horizon.builds.saved_names import SavedBlockNames
from ecsworld.horizon.patches import TilePatches
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.horizon.builds.block_looks import BlockLooks, BlockLookTable
from ecsworld.voxel.horizon.builds.built_tiles import BuiltTile, with_chunks
from ecsworld.voxel.horizon.builds.chunk_summary import ChunkLayers
from ecsworld.voxel.horizon.tile import TileKey
from ecsworld.voxel.layout import Key
from ecsworld.voxel.overlay.stamps import Stamp
from ecsworld.voxel.storage.edits import SavedEdits
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.levelling import Pad
from ecsworld.voxel.terrain.scripted import NoTerrainError, ScriptedTerrain

T = TypeVar("T")
Steps: TypeAlias = Generator[bool, None, T]
"""It yields True if it could go on at once, and False if it waits for another thread."""
_Land: TypeAlias = tuple[ChunkColumn, ChunkColumn]
"""A chunk as generated, and as levelled."""

MAX_READING = 64
"""Chunks that are being read at once. A chunk that the near world needs waits behind them."""


class _Chunk(NamedTuple):
    pads: tuple[Pad, ...]
    stamps: tuple[Stamp, ...]
    edits: ChunkColumn | None
    saved: SavedEdits | None
    land: _Land | None = None
    """Only from a plugin's generator. Any other is left to the worker."""


class SummaryJobs:
    def __init__(self, store: VoxelStore, blocks: BlockIds, workers: Workers, patches: TilePatches) -> None:
        self._store = store
        self._blocks = blocks
        self._workers = workers
        self._patches = patches
        self._names = SavedBlockNames(store, blocks)
        self._table = BlockLookTable()
        self._blocks_version = -1
        self._reading = 0
        self._levelling = self._own_landscape()
        self.were_blocks_redefined = False
        """Whether summaries made so far may be wrong. Whoever makes them again resets it."""

    def looks(self) -> BlockLooks:
        if self._blocks_version != self._blocks.version:
            self._blocks_version = self._blocks.version
            self.were_blocks_redefined |= self._table.update(self._blocks.states)
        return self._table.looks

    def summarise(self, tile: Key, keys: Sequence[Key], priority: int) -> Steps[set[TileKey]]:
        """Returns the tiles whose patch has changed. Raises an EcsworldError if the save cannot be read for now.

        Only one may run for a tile at a time.
        """
        store = self._store
        # A chunk that changes after this is listed again, so it does not matter which version is read.
        edits = {key: store.edits.in_memory(key) for key in keys}
        saved = yield from self._read([key for key in keys if edits[key] is None])
        chunks = {key: _Chunk(*store.landscape.shaping(key), edits[key], saved.get(key)) for key in keys}
        if isinstance(store.terrain, ScriptedTerrain):
            try:
                for key, chunk in chunks.items():
                    chunks[key] = chunk._replace(land=(yield from self._generate(store.terrain, key, chunk.pads)))
            except NoTerrainError:
                return set()  # Everything is listed again when the plugin is mended.
        elif self._levelling.terrain is not store.terrain:
            self._levelling = self._own_landscape()
        leaf = TileKey(0, *tile)
        job = partial(
            _summarised, self._patches.tiles.get(leaf), chunks, self._levelling, self._names.ids, self.looks()
        )
        return self._patches.set_leaf(leaf, (yield from self._result(self._workers.submit(priority, job))))

    def _own_landscape(self) -> Landscape:
        """The game's own may change under a worker, and its cache is for the near world."""
        return Landscape(self._store.terrain, self._blocks.states, self._blocks.joins, self._blocks.id("stone"))

    def _read(self, keys: Sequence[Key]) -> Steps[dict[Key, SavedEdits]]:
        archive = self._store.edits.archive
        keys = [key for key in keys if archive is not None and key in archive]
        while keys and self._reading >= MAX_READING:
            yield False
        if archive is None or not keys or archive is not self._store.edits.archive:
            return {}
        self._reading += len(keys)
        try:
            saved = yield from self._result(archive.read_later(keys))
        finally:
            self._reading -= len(keys)
        return {key: edits for key, edits in saved.items() if self._names.learn(edits)}

    def _generate(self, terrain: ScriptedTerrain, key: Key, pads: tuple[Pad, ...]) -> Steps[_Land]:
        while not terrain.prepare(key):
            yield True
        land = _land_of(self._store.landscape, key, pads)
        yield True
        return land

    def _result(self, future: Future[T]) -> Steps[T]:
        try:
            yield False  # In lockstep, the other jobs are submitted before any is waited for.
            while not self._workers.is_done(future):
                yield False
            return future.result()
        finally:
            future.cancel()


def _land_of(landscape: Landscape, key: Key, pads: tuple[Pad, ...]) -> _Land:
    natural, levelled = landscape.land(key), landscape.land(key, pads)
    if natural is None or levelled is None:
        raise NoTerrainError
    return natural, levelled


def _summarised(
    leaf: BuiltTile | None, chunks: Mapping[Key, _Chunk], levelling: Landscape, ids: dict[str, int], looks: BlockLooks
) -> BuiltTile | None:
    layers = {}
    for key, (pads, stamps, edits, saved, land) in chunks.items():
        if land is None:
            land = _land_of(levelling, key, pads) if pads else (natural := levelling.terrain.column(*key), natural)
        layers[key] = ChunkLayers(*land, stamps, saved.column(ids.__getitem__) if saved else edits)
    return with_chunks(leaf, layers, looks)
