"""Every uploaded tile: its picture in the atlas, its quads in an arena, and its slot in what culling reads."""

from collections.abc import Mapping

from ecsworld.gpu import gl
from ecsworld.gpu.arena import Arena
from ecsworld.gpu.texture import blank_texture
from ecsworld.voxel.horizon.culling import tile_arrays
from ecsworld.voxel.horizon.tile import ATLAS_COLUMNS, SAMPLES, SLOT_SHIFT, TileKey, TileMesh

ATLAS_ROWS = 60
SLOTS = ATLAS_COLUMNS * ATLAS_ROWS
_FIRST_QUADS = 1 << 18


class TileTables:
    def __init__(self) -> None:
        self.slots: dict[TileKey, int] = {}
        self.arena = Arena(_FIRST_QUADS)
        self.atlas = blank_texture(gl.GL_TEXTURE_2D, gl.GL_RGBA8, 3 * SAMPLES * ATLAS_COLUMNS, SAMPLES * ATLAS_ROWS)
        self.atlas.sample(gl.GL_LINEAR, gl.GL_LINEAR)
        self.arrays = tile_arrays(SLOTS)
        self._keys: dict[int, TileKey] = {}
        self._free = list(reversed(range(SLOTS)))
        self._showing: tuple[Mapping[TileKey, int], Mapping[TileKey, int]] = {}, {}

    def add(self, key: TileKey, mesh: TileMesh) -> int | None:
        """None if every slot is taken."""
        if not self._free:
            return None
        slot = self.slots[key] = self._free.pop()
        self._keys[slot], arrays = key, self.arrays
        row, column = divmod(slot, ATLAS_COLUMNS)
        self.atlas.write(column * 3 * SAMPLES, row * SAMPLES, mesh.picture)
        mesh.quads[:, 5] |= slot << SLOT_SHIFT
        arrays.starts[slot] = mesh.starts + (self.arena.add(mesh.quads) if len(mesh.quads) else 0)
        x, z = key.corner
        arrays.lows[slot], arrays.highs[slot] = (x, mesh.low, z), (x + key.size, mesh.high, z + key.size)
        arrays.levels[slot], arrays.has_holes[slot] = key.level, mesh.has_holes
        arrays.shown[slot], arrays.shown_before[slot] = (keys.get(key, 0) for keys in self._showing)
        return slot

    def remove(self, slot: int) -> None:
        arrays = self.arrays
        start, end = arrays.starts.item(slot, 0), arrays.starts.item(slot, -1)
        if end > start:
            self.arena.space.free(start, end - start)
        self.slots.pop(self._keys.pop(slot), None)
        arrays.shown[slot] = arrays.shown_before[slot] = 0
        self._free.append(slot)

    def show(self, now: Mapping[TileKey, int], before: Mapping[TileKey, int]) -> None:
        """Each gives tiles and their quarters. A quarter that is in only one of them is dissolving."""
        if now is not self._showing[0] or before is not self._showing[1]:
            self._showing, arrays = (now, before), self.arrays
            for quarters, keys in ((arrays.shown, now), (arrays.shown_before, before)):
                quarters[:] = 0
                slots = {self.slots[key]: bits for key, bits in keys.items() if key in self.slots}
                quarters[list(slots)] = list(slots.values())

    def close(self) -> None:
        self.atlas.delete()
        self.arena.delete()
