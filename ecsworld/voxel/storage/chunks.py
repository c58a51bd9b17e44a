"""A world's chunks: the generated terrain, with the edits on top."""

import math
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

import numpy as np

from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.layout import AIR, ALL_FACES, HEIGHT, MAX_LIGHT, NEIGHBOURS, SIZE, VOLUME, Key, chunks_touching
from ecsworld.voxel.storage.edits import Edits
from ecsworld.voxel.storage.state_edits import FIRST_STATE_EDIT
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.landscape import CACHED_CHUNKS, Landscape
from ecsworld.voxel.walls.chunk_walls import ChunkWalls

MAX_FILL_CHUNKS = 128 * 128
_EMPTY = ChunkColumn.uniform(AIR)
_NO_EDITS = ChunkColumn.uniform(UNEDITED)


class ChunkStore:
    """VoxelStore adds the public writes."""

    def __init__(self, landscape: Landscape) -> None:
        self.landscape = landscape
        self.loaded: dict[Key, ChunkColumn] = {}
        self.light: dict[Key, ChunkColumn] = {}
        """Only what is up to date: an edit removes the light that it may have changed."""
        self.walls_in: Callable[[Key], ChunkWalls | None] = lambda key: None
        """The props that keep light out of a chunk. Whoever sets this calls `relight` when they change."""
        self.edits = Edits()
        self.before_write: list[Callable[[Cell, Cell, int | Array], object]] = []
        """Callbacks, given the corners of each box that is about to be written, and its id or array of ids."""
        self.cause = 0
        """The number of the player's edit that caused the current writes, or 0. Undo groups writes by it."""
        self.after_write: list[Callable[[Cell, Cell], object]] = []
        """Callbacks, given the corners of each box after it is written."""
        self.after_load: list[Callable[[Key], object]] = []
        """Callbacks, given each chunk that has been loaded, generated again or unloaded."""
        self.after_regenerate: list[Callable[[Collection[Key]], object]] = []
        """Callbacks, given the chunks in which the landscape has changed, loaded or not."""
        self.stale: set[Key] = set()
        """Loaded chunks that do not show a change to the landscape yet."""
        self.awaited: set[str] = set()
        """The systems that will reshape the land once their props have loaded."""
        self.changed: dict[Key, bool] = {}
        """Loaded chunks: True if faces changed, False if only light may have. The system chunk_changes takes them."""
        self.writes = 0
        """Calls that have changed something, since those were last taken."""
        self._unloaded_cache: OrderedDict[Key, ChunkColumn] = OrderedDict()

    @property
    def terrain(self) -> Terrain:
        return self.landscape.terrain

    @property
    def is_reshaping(self) -> bool:
        return bool(self.stale or self.awaited)

    def set_terrain(self, terrain: Terrain) -> None:
        """Loaded chunks stay as they are until they are loaded again."""
        self.landscape.set_terrain(terrain)
        self._unloaded_cache.clear()

    def load(self, key: Key, generated: ChunkColumn | None = None) -> bool:
        """Loads a chunk, with its edits on top, generating it if need be. Returns whether that could be done."""
        self.stale.discard(key)
        if (generated := self.landscape.column(key, generated)) is None:
            return False
        self._unloaded_cache.pop(key, None)
        old, new = self.loaded.get(key), self._edited(key, generated)
        self.loaded[key] = new
        if old is not None and not old.equals(new):
            x0, z0 = key[0] * SIZE, key[1] * SIZE
            self._mark_changed((x0, 0, z0), (x0 + SIZE - 1, 0, z0 + SIZE - 1))
        self._notify_loaded(key)
        return True

    def regenerate(self, keys: Collection[Key], at_once: bool = True) -> None:
        """Generates chunks again after the landscape has changed, or lists them as stale. Their edits are kept."""
        for key in keys:
            self._unloaded_cache.pop(key, None)
            if key in self.loaded:
                self.load(key) if at_once else self.stale.add(key)
        for watcher in self.after_regenerate:
            watcher(keys)

    def unload(self, key: Key) -> None:
        self.stale.discard(key)
        self.loaded.pop(key, None)
        self.light.pop(key, None)
        self.changed.pop(key, None)
        self._notify_loaded(key)

    def compress_around(self, key: Key) -> None:
        """Once a chunk is built, compresses those around it that no chunk still to be built will read."""
        lit = self.light
        for x, z in [(key[0] + dx, key[1] + dz) for dx, dz in NEIGHBOURS]:
            for dx, dz in NEIGHBOURS:
                if (x + dx, z + dz) not in lit:
                    break
            else:
                if (x, z) in self.loaded:
                    self.loaded[x, z].compress()

    def around(self, key: Key) -> list[ChunkColumn] | None:
        """A chunk and its eight neighbours, if all are loaded."""
        try:
            return [self.loaded[key[0] + dx, key[1] + dz] for dx, dz in NEIGHBOURS]
        except KeyError:
            return None

    def walls_around(self, key: Key) -> list[ChunkWalls | None]:
        return [self.walls_in((key[0] + dx, key[1] + dz)) for dx, dz in NEIGHBOURS]

    def lighting_cell(self, x: float, y: float, z: float) -> Cell:
        """The cell whose light a point has: its own, or beside a wall, one on its side of that."""
        cell = math.floor(x), math.floor(y), math.floor(z)
        if (key := (cell[0] >> 4, cell[2] >> 4)) not in self.loaded or (walls := self.walls_in(key)) is None:
            return cell
        dx, dy, dz = walls.traced().owner_offsets(np.array([x % SIZE, y, z % SIZE])).tolist()
        owner = cell[0] + dx, cell[1] + dy, cell[2] + dz
        # Under a low floor, the owner is the ground itself.
        return cell if self.state(owner).closed == ALL_FACES else owner

    def relight(self, keys: Iterable[Key]) -> None:
        """Marks the light of loaded chunks as out of date, though their blocks are as they were."""
        for key in keys:
            self.light.pop(key, None)
            self.changed.setdefault(key, False)

    def column(self, key: Key) -> ChunkColumn:
        """Any chunk, generated on the spot if it is not loaded."""
        if key in self.loaded:
            return self.loaded[key]
        if key not in self._unloaded_cache:
            generated = self.landscape.column(key)
            if generated is None:  # There is no generator for now. This empty chunk must not be kept.
                return self._edited(key, _EMPTY)
            self._unloaded_cache[key] = self._edited(key, generated)
            if len(self._unloaded_cache) > CACHED_CHUNKS:
                self._unloaded_cache.popitem(last=False)
        return self._unloaded_cache[key]

    def block(self, x: int, y: int, z: int) -> int:
        return self.column((x >> 4, z >> 4)).at(x, y, z) if 0 <= y < HEIGHT else AIR

    def state(self, cell: Cell) -> BlockState:
        return self.landscape.states[self.block(*cell)]

    def loaded_block(self, x: int, y: int, z: int) -> int | None:
        """None where the chunk is not loaded."""
        if not 0 <= y < HEIGHT:
            return AIR
        column = self.loaded.get((x >> 4, z >> 4))
        return None if column is None else column.at(x, y, z)

    def read(self, low: Cell, high: Cell) -> Array:
        """The ids in a box, inclusive, indexed [x, y, z]. Air outside the world's height."""
        check_width(low, high)
        ids = np.full([high[axis] - low[axis] + 1 for axis in range(3)], AIR, np.uint16)
        bottom, top = max(low[1], 0), min(high[1], HEIGHT - 1)
        for key, start, end in chunk_parts((low[0], bottom, low[2]), (high[0], top, high[2])) if bottom <= top else ():
            cells, first = _layers(self.column(key), bottom, top)
            ids[slices(start, end, low)] = cells[slices(start, end, (key[0] * SIZE, first, key[1] * SIZE))]
        return ids

    def forget_idle_edits(self, low: Cell, high: Cell) -> None:
        """In a box within one chunk, drops the edits that equal the land, so that it shows again if it changes."""
        key = low[0] >> 4, low[2] >> 4
        if (edits := self.edits.get(key)) is None or (land := self.landscape.column(key)) is None:
            return
        x, y, z = slices(low, high, (key[0] * SIZE, 0, key[1] * SIZE))
        cells = edits.dense()
        if (is_idle := cells[y, z, x] == land.dense()[y, z, x]).any():
            cells[y, z, x][is_idle] = UNEDITED
            self.edits.put(key, ChunkColumn.from_dense(cells))

    def _set(self, cell: Cell, block: int) -> None:
        x, y, z = cell
        self._notify_before(cell, cell, block)
        key = x >> 4, z >> 4
        edits = self.edits.get(key) or _NO_EDITS
        edit = self._edit_over_scene(cell, block, edits.at(x, y, z)) if key in self.landscape.overlay else block
        self.edits.put(key, edits.with_cell(x, y, z, edit))
        if key in self._unloaded_cache:
            self._unloaded_cache[key] = self._unloaded_cache[key].with_cell(x, y, z, block)
        column = self.loaded.get(key)
        if column is not None and (before := column.at(x, y, z)) != block:
            self.loaded[key] = column.with_cell(x, y, z, block)
            old, new = self.landscape.states[before], self.landscape.states[block]
            # Water that only changes its level, say, leaves the light as it is.
            same_light = old.type is new.type and (old.closed, old.light) == (new.closed, new.light)
            self._mark_changed(cell, cell, 1 if same_light else MAX_LIGHT)
        elif column is None:
            self._mark_changed(cell, cell)  # Its neighbours' light may date from when it was last loaded.
        self._notify_after(cell, cell)

    def _edit_over_scene(self, cell: Cell, block: int, edit: int) -> int:
        """What the edits should hold, in place of edit, in a chunk that has a scene's blocks."""
        new = self.landscape.states[block]
        if edit < FIRST_STATE_EDIT or not new.properties or self.state(cell).type is not new.type:
            return block
        land = self.landscape.column((cell[0] >> 4, cell[2] >> 4))
        return UNEDITED if land is not None and land.at(*cell) == block else self.edits.states.number(block)

    def _fill(self, low: Cell, high: Cell, block: int) -> None:
        self._notify_before(low, high, block)
        for key, start, end in chunk_parts(low, high):
            self._write_part(key, start, end, block)
        self._mark_changed(low, high)
        self._notify_after(low, high)

    def _write(self, corner: Cell, ids: Array) -> None:
        written = ids != UNEDITED
        for layer in range(ids.shape[1]):
            if not 0 <= corner[1] + layer < HEIGHT:
                if (ids[:, layer][written[:, layer]] != AIR).any():
                    check_height(corner[1] + layer)
                written[:, layer] = False
        if not written.any():
            return
        plan = written.any(axis=1)
        x, y, z = (np.flatnonzero(used).tolist() for used in (plan.any(1), written.any(axis=(0, 2)), plan.any(0)))
        low = corner[0] + x[0], corner[1] + y[0], corner[2] + z[0]
        high = corner[0] + x[-1], corner[1] + y[-1], corner[2] + z[-1]
        self._notify_before(low, high, ids[slices(low, high, corner)])
        for key, start, end in chunk_parts(low, high):
            part = slices(start, end, corner)
            if plan[part[0], part[2]].any():
                self._write_part(key, start, end, np.ascontiguousarray(ids[part].transpose(1, 2, 0)))
                self._mark_changed(start, end)
        self._notify_after(low, high)

    def _write_part(self, key: Key, start: Cell, end: Cell, blocks: int | Array) -> None:
        low, high = (start[0] & 15, start[1], start[2] & 15), (end[0] & 15, end[1], end[2] & 15)
        self.edits.put(key, (self.edits.get(key) or _NO_EDITS).with_box(low, high, blocks))
        for columns in (self.loaded, self._unloaded_cache):
            if key in columns:
                columns[key] = columns[key].with_box(low, high, blocks)

    def _notify_before(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        for watcher in self.before_write:
            watcher(low, high, blocks)

    def _notify_after(self, low: Cell, high: Cell) -> None:
        for watcher in self.after_write:
            watcher(low, high)

    def _notify_loaded(self, key: Key) -> None:
        for watcher in self.after_load:
            watcher(key)

    def _mark_changed(self, low: Cell, high: Cell, reach: int = MAX_LIGHT) -> None:
        self.writes += 1
        west, east, north, south = low[0] - 1 >> 4, high[0] + 1 >> 4, low[2] - 1 >> 4, high[2] + 1 >> 4
        rows = range(low[2] - reach >> 4, (high[2] + reach >> 4) + 1)
        for x in range(low[0] - reach >> 4, (high[0] + reach >> 4) + 1):
            for z in rows:
                key = x, z
                if key in self.loaded:
                    self.light.pop(key, None)
                    if not self.changed.get(key):
                        self.changed[key] = west <= x <= east and north <= z <= south

    def _edited(self, key: Key, generated: ChunkColumn) -> ChunkColumn:
        edits = self.edits.get(key)
        if edits is None:
            return generated
        return generated.with_edits(self.edits.states.resolved(edits, generated, self.landscape.states))


def _layers(column: ChunkColumn, bottom: int, top: int) -> tuple[Array, int]:
    """Cells, indexed [x, y, z], that include those heights; and the height of the lowest. Few are not worth a copy."""
    if bottom >> 4 != top >> 4:
        return column.dense().transpose(2, 0, 1), 0
    page = column.table.item(bottom >> 4)
    cells = np.full(VOLUME, ~page, np.uint16) if page < 0 else column.pages[page]
    return cells.reshape(SIZE, SIZE, SIZE).transpose(2, 0, 1), bottom & -SIZE


def check_height(y: int) -> None:
    if not 0 <= y < HEIGHT:
        raise BadValueError(f"Blocks lie from y = 0 to y = {HEIGHT - 1}, so y = {y} is out of range.")


def check_width(low: Cell, high: Cell) -> None:
    chunks = ((high[0] >> 4) - (low[0] >> 4) + 1) * ((high[2] >> 4) - (low[2] >> 4) + 1)
    if chunks > MAX_FILL_CHUNKS:
        raise BadValueError(
            f"That box covers {chunks:,} chunks, and one call may cover {MAX_FILL_CHUNKS:,}."
            " Check its corners, or work in parts."
        )


def chunk_parts(low: Cell, high: Cell) -> Iterator[tuple[Key, Cell, Cell]]:
    """A box, cut at the borders of chunks."""
    for x, z in chunks_touching(low, high):
        start = max(low[0], x * SIZE), low[1], max(low[2], z * SIZE)
        yield (x, z), start, (min(high[0], x * SIZE + SIZE - 1), high[1], min(high[2], z * SIZE + SIZE - 1))


def slices(low: Sequence[int], high: Sequence[int], origin: Cell) -> tuple[slice, ...]:
    return tuple(slice(first - zero, last - zero + 1) for first, last, zero in zip(low, high, origin, strict=True))
