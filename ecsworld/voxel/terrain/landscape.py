"""The world before any edits: a generator's chunks, levelled under the pads of props, and cached."""

import functools
import math
from collections.abc import Hashable, Sequence

from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import Key
from ecsworld.voxel.terrain.base import TREE_REACH, Terrain
from ecsworld.voxel.terrain.levelling import Levelling, Pad, surface_of
from ecsworld.voxel.terrain.pieces import PIECE_REACH
from ecsworld.voxel.terrain.scripted import NoTerrainError, ScriptedTerrain

CACHED_CHUNKS = 256


class Landscape:
    def __init__(self, terrain: Terrain, states: Sequence[BlockState], filler: int) -> None:
        self.terrain = terrain
        self.states = states
        self.awaits_pads = False
        """Whether a prop that levels the ground is still loading."""
        self._filler = filler
        self._pads: dict[Hashable, Pad] = {}
        self._pads_at: dict[Key, dict[Hashable, Pad]] = {}
        self._column = functools.lru_cache(CACHED_CHUNKS)(self._make)

    def is_levelled(self, key: Key) -> bool:
        return key in self._pads_at

    def set_terrain(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._column.cache_clear()
        pads, self._pads, self._pads_at = self._pads, {}, {}
        for owner, pad in pads.items():
            self.set_pad(owner, pad)

    def column(self, key: Key, levelled: bool = True) -> ChunkColumn | None:
        """None if the generator has failed or been removed."""
        pads = self._pads_at[key].values() if levelled and key in self._pads_at else ()
        try:
            return self._column(key, tuple(sorted(pads)))
        except NoTerrainError:
            return None

    def surface(self, x: float, z: float, levelled: bool = True) -> float | None:
        cell_x, cell_z = math.floor(x), math.floor(z)
        column = self.column((cell_x >> 4, cell_z >> 4), levelled)
        return None if column is None else surface_of(column, cell_x, cell_z, self.states)

    def set_pad(self, owner: Hashable, pad: Pad | None) -> set[Key]:
        """Returns the chunks that may have changed."""
        old = self._pads.get(owner)
        if pad == old:
            return set()
        touched, overhang = set(), PIECE_REACH if isinstance(self.terrain, ScriptedTerrain) else TREE_REACH
        for key in self._pads.pop(owner).chunks(overhang) if old else ():
            touched.add(key)
            del self._pads_at[key][owner]
            if not self._pads_at[key]:
                del self._pads_at[key]
        if pad is not None:
            self._pads[owner] = pad
            for key in pad.chunks(overhang):
                touched.add(key)
                self._pads_at.setdefault(key, {})[owner] = pad
        return touched

    def _make(self, key: Key, pads: tuple[Pad, ...]) -> ChunkColumn:
        if not pads:
            return self.terrain.column(*key)
        levelling = Levelling(key, pads)
        if isinstance(self.terrain, ScriptedTerrain):
            generated = self.terrain.column(*key, levelling.tree_limits, levelling.keeps_piece)
        else:
            generated = self.terrain.column(*key, levelling.tree_limits)
        return levelling.apply(
            generated, lambda dx, dz: self._column((key[0] + dx, key[1] + dz), ()), self.states, self._filler
        )
