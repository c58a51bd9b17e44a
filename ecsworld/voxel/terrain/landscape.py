"""The world before any edits: a generator's chunks, levelled under pads, with the scene's blocks on top."""

import functools
import math
from collections.abc import Callable, Hashable, Iterator, Sequence

from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.by_chunk import ShapesByChunk
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.joining.tables import JoinTables
from ecsworld.voxel.layout import Key
from ecsworld.voxel.overlay.applying import stamped_column
from ecsworld.voxel.overlay.index import LandOverlay, StampList
from ecsworld.voxel.overlay.stamps import BoxStamp, Stamp
from ecsworld.voxel.terrain.base import TREE_REACH, Terrain
from ecsworld.voxel.terrain.levelling import Levelling, Pad, surface_of
from ecsworld.voxel.terrain.pieces import PIECE_REACH
from ecsworld.voxel.terrain.scripted import NoTerrainError, ScriptedTerrain

CACHED_CHUNKS = 256


class Landscape:
    def __init__(
        self, terrain: Terrain, states: Sequence[BlockState], joins: Callable[[], JoinTables], filler: int
    ) -> None:
        self.terrain = terrain
        self.states = states
        self.joins = joins
        self.overlay = LandOverlay()
        self.version = 0
        """Goes up whenever the terrain or a pad changes."""
        self._filler = filler
        self._pads = ShapesByChunk(self._chunks_under)
        self._column = functools.lru_cache(CACHED_CHUNKS)(self._make)

    def is_levelled(self, key: Key) -> bool:
        return key in self._pads.at

    def shaped_chunks(self) -> set[Key]:
        """Those that may differ from the terrain's own."""
        return self.overlay.chunks().union(self._pads.at)

    def shaping(self, key: Key) -> tuple[tuple[Pad, ...], tuple[Stamp, ...]]:
        """What is done to a chunk. Landscapes of one terrain that agree in it have the same chunk."""
        return self._pads_in(key), self.overlay.at(key)

    def set_terrain(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.version += 1
        self._column.cache_clear()
        pads, self._pads = self._pads.shapes, ShapesByChunk(self._chunks_under)
        for owner, pad in pads.items():
            self.set_pad(owner, pad)

    def column(self, key: Key, generated: ChunkColumn | None = None) -> ChunkColumn | None:
        """None if the generator has failed or been removed. generated is what it has made already, if anything."""
        if generated is None or self.is_levelled(key):
            return self._try_column(key, *self.shaping(key))
        return self._stamped(key, generated, self.overlay.at(key)) if key in self.overlay else generated

    def land(self, key: Key, pads: tuple[Pad, ...] = ()) -> ChunkColumn | None:
        """The terrain's own chunk, levelled under those pads. None if the generator has failed or been removed."""
        return self._try_column(key, pads, ())

    def surface(
        self, x: float, z: float, levelled: bool = True, carved: bool = True, stamps: StampList | None = None
    ) -> float | None:
        """The height of the ground, on the overlay or on those stamps instead.

        What reshapes the ground must not stand on its own work. So what levels sees no pads, nor the structures and
        carvings that may follow pads, and what carves sees no carvings.
        """
        cell_x, cell_z = math.floor(x), math.floor(z)
        key = cell_x >> 4, cell_z >> 4
        over = self.overlay.at(key, carved) if stamps is None else tuple(stamps.at.get(key, ()))
        if levelled:
            column = self._try_column(key, self._pads_in(key), over)
        else:
            column = self._try_column(key, (), tuple(stamp for stamp in over if isinstance(stamp, BoxStamp)))
        return None if column is None else surface_of(column, cell_x, cell_z, self.states)

    def set_pad(self, owner: Hashable, pad: Pad | None) -> set[Key]:
        """Returns the chunks that may have changed."""
        touched = self._pads.put(owner, pad)
        self.version += bool(touched)
        return touched

    def _chunks_under(self, pad: Pad) -> Iterator[Key]:
        return pad.chunks(PIECE_REACH if isinstance(self.terrain, ScriptedTerrain) else TREE_REACH)

    def _pads_in(self, key: Key) -> tuple[Pad, ...]:
        return tuple(sorted(self._pads.at[key].values())) if key in self._pads.at else ()

    def _try_column(self, key: Key, pads: tuple[Pad, ...], stamps: tuple[Stamp, ...]) -> ChunkColumn | None:
        try:
            return self._column(key, pads, stamps)
        except NoTerrainError:
            return None

    def _stamped(self, key: Key, land: ChunkColumn, stamps: tuple[Stamp, ...]) -> ChunkColumn:
        def beside(dx: int, dz: int) -> ChunkColumn:
            other = key[0] + dx, key[1] + dz
            return self._column(other, self._pads_in(other), ())

        return stamped_column(key, land, beside, stamps, self.states, self.joins(), self._filler)

    def _make(self, key: Key, pads: tuple[Pad, ...], stamps: tuple[Stamp, ...]) -> ChunkColumn:
        if stamps:
            return self._stamped(key, self._column(key, pads, ()), stamps)
        if not pads:
            return self.terrain.column(*key)
        levelling = Levelling(key, pads)
        if isinstance(self.terrain, ScriptedTerrain):
            generated = self.terrain.column(*key, levelling.tree_limits, levelling.keeps_piece)
        else:
            generated = self.terrain.column(*key, levelling.tree_limits)
        return levelling.apply(
            generated, lambda dx, dz: self._column((key[0] + dx, key[1] + dz), (), ()), self.states, self._filler
        )
