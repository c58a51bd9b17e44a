"""The blocks near one region's bodies, as Rapier colliders. They are made a tile at a time, when a body comes near."""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.maths import Array, Cell
from ecsworld.rigid_bodies.block_mesh import SOLID, BlockShapes, fills_of, surface_of, triangles_of
from ecsworld.rigid_bodies.library import rapier
from ecsworld.rigid_bodies.space import RapierSpace, fixed_collider
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE
from ecsworld.voxel.storage.store import VoxelStore

TILE = 8
"""Blocks along each side. It divides a chunk's size."""
_NO_QUADS = np.zeros((0, 4, 3), np.float32)
_PLACES = np.array([1 << 40, 1 << 20, 1])


class BlockReader:
    """Reads the loaded chunks, and never generates one."""

    def __init__(self, store: VoxelStore, ids: BlockIds) -> None:
        self.store, self._ids = store, ids
        self._version, self.shapes = ids.version, BlockShapes(ids.states)

    def refresh(self) -> bool:
        """Takes in new definitions. Returns whether a block that was known has changed its shape."""
        old = self.shapes
        if (self._version, old.unloaded) == (self._ids.version, len(self._ids.states)):
            return False
        new = self.shapes = BlockShapes(self._ids.states)
        self._version, known = self._ids.version, slice(old.unloaded)
        return old.boxes[known] != new.boxes[known] or not np.array_equal(old.fills[known], new.fills[known])

    def is_loaded(self, tile: Cell) -> bool:
        return (tile[0] * TILE // SIZE, tile[2] * TILE // SIZE) in self.store.loaded

    def read(self, tile: Cell) -> Array | None:
        """The ids in a loaded tile and one block around it, indexed [x, y, z]. None if all are air."""
        ids, own = None, self.store.loaded[tile[0] * TILE // SIZE, tile[2] * TILE // SIZE]
        if not 0 <= tile[1] * TILE < HEIGHT or own.table.item(tile[1] * TILE // SIZE) == ~AIR:
            return None
        for (x, into_x, from_x), (y, into_y, from_y), (z, into_z, from_z) in product(*map(_pieces, tile)):
            if not 0 <= y * SIZE < HEIGHT:
                continue
            column = self.store.loaded.get((x, z))
            page = ~self.shapes.unloaded if column is None else column.table.item(y)
            if page == ~AIR:
                continue
            ids = np.full((TILE + 2,) * 3, AIR, np.uint16) if ids is None else ids
            if column is None or page < 0:
                ids[into_x, into_y, into_z] = ~page
            else:
                cells = column.pages[page].reshape(SIZE, SIZE, SIZE).transpose(2, 0, 1)
                ids[into_x, into_y, into_z] = cells[from_x, from_y, from_z]
        return ids if ids is not None and (ids[1:-1, 1:-1, 1:-1] != AIR).any() else None


@dataclass(slots=True)
class Tile:
    quads: Array
    collider: rapier.ColliderHandle | None = None
    fills: Array | None = None
    """As fills_of gives them. None in the open air."""
    has_liquid: bool = False


class BlockTiles:
    def __init__(self, space: RapierSpace, reader: BlockReader | None) -> None:
        self._space, self._reader = space, reader
        self.tiles: dict[Cell, Tile] = {}
        self._stale: dict[Cell, None] = {}

    def load(self, key: Cell) -> Tile | None:
        """Makes a tile, or brings it up to date. None if its chunk is not loaded."""
        reader = self._reader
        if reader is not None and not reader.is_loaded(key):
            self.drop(key)
            return None
        tile, quads = self.tiles.setdefault(key, Tile(_NO_QUADS)), _NO_QUADS
        tile.fills, tile.has_liquid = None, False
        if reader is not None and (ids := reader.read(key)) is not None:
            quads, tile.fills, tile.has_liquid = _contents(ids.tobytes(), reader.shapes)
        if quads is not tile.quads and not np.array_equal(
            quads, tile.quads
        ):  # A new collider would wake all that lies on it.
            self._remove_collider(tile)
            tile.quads = quads
            if len(quads):
                flags = rapier.TriMeshFlags.FIX_INTERNAL_EDGES
                mesh = rapier.SharedShape.trimesh(quads.reshape(-1, 3), triangles_of(quads), flags)
                corner = self._space.local(np.multiply(key, TILE))
                tile.collider = self._space.world.add_collider(fixed_collider(mesh).translation(corner))
        return tile

    def drop(self, key: Cell) -> None:
        if (tile := self.tiles.pop(key, None)) is not None:
            self._remove_collider(tile)

    def mark_stale(self, box: Sequence[float]) -> bool:
        """Notes that the blocks in a box have changed. Returns whether any tile reads them."""
        found = dict.fromkeys(self.tiles_in([*(low - 1 for low in box[:3]), *box[3:]]))
        self._stale |= found
        return bool(found)

    def tiles_in(self, box: Sequence[float]) -> Iterator[Cell]:
        """The tiles that have been made, of those that a box touches."""
        x, y, z = (range(int(box[axis] // TILE), int(box[axis + 3] // TILE) + 1) for axis in range(3))
        if (x.stop - x.start) * (y.stop - y.start) * (z.stop - z.start) <= len(self.tiles):
            return (key for key in product(x, y, z) if key in self.tiles)
        return (key for key in self.tiles if key[0] in x and key[1] in y and key[2] in z)

    def refresh(self) -> bool:
        """Makes the stale tiles again. Returns whether there were any."""
        stale, self._stale = self._stale, {}
        for key in stale:
            if key in self.tiles:
                self.load(key)
        return bool(stale)

    def keep_only(self, keys: Collection[Cell]) -> None:
        for key in [key for key in self.tiles if key not in keys]:
            self.drop(key)

    def fills_at(self, points: Array) -> Array:
        """The fill of the block at each of some points, as (n, 3). It is 0 where there is no tile."""
        cells = np.floor(points).astype(np.int64)
        keys, within = cells // TILE, cells % TILE
        _, firsts, which = np.unique((keys - keys[0]) @ _PLACES, return_index=True, return_inverse=True)
        fills = np.zeros((len(firsts), TILE, TILE, TILE), np.uint8)
        for number, key in enumerate(keys[firsts].tolist()):
            if (tile := self.tiles.get(tuple(key))) is not None and tile.fills is not None:
                fills[number] = tile.fills
        found: Array = fills[which, within[:, 0], within[:, 1], within[:, 2]]
        return found

    def _remove_collider(self, tile: Tile) -> None:
        if tile.collider is not None:
            self._space.world.remove_collider(tile.collider)
            tile.collider = None


@functools.lru_cache(maxsize=64)
def _contents(cells: bytes, shapes: BlockShapes) -> tuple[Array, Array, bool]:
    """A tile's quads, its fills and whether it has liquid. Level ground, rock and the sea are the same tile by tile."""
    ids = np.frombuffer(cells, np.uint16).reshape((TILE + 2,) * 3)
    fills = fills_of(ids, shapes)
    return surface_of(ids, shapes), fills, bool(((fills > 0) & (fills != SOLID)).any())


def _pieces(tile: int) -> list[tuple[int, slice, slice]]:
    """Cuts a tile and its border, on one axis, into sub-chunks: each one's number, and where it lies in both."""
    low, high, pieces = tile * TILE - 1, tile * TILE + TILE + 1, []
    for number in range(low // SIZE, (high - 1) // SIZE + 1):
        start, end = max(low, number * SIZE), min(high, number * SIZE + SIZE)
        pieces.append((number, slice(start - low, end - low), slice(start - number * SIZE, end - number * SIZE)))
    return pieces
