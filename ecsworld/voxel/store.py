"""The blocks of a world: the landscape, with the edits on top."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator

from ecsworld.errors import BadValueError
from ecsworld.maths import Cell
from ecsworld.voxel.column import UNEDITED, Column
from ecsworld.voxel.edits import Edits
from ecsworld.voxel.landscape import REMEMBERED, Landscape
from ecsworld.voxel.layout import AIR, HEIGHT, MAX_LIGHT, NEIGHBOURS, SIZE, Key

MAX_FILL_CHUNKS = 128 * 128
_NO_EDITS = Column.uniform(UNEDITED)


class VoxelStore:
    def __init__(self, landscape: Landscape) -> None:
        self.landscape = landscape
        self.terrain = landscape.terrain
        self.loaded: dict[Key, Column] = {}
        self.light: dict[Key, Column] = {}
        """Only what is up to date: an edit removes the light that it may have changed."""
        self.edits = Edits()
        self.watchers: list[Callable[[Cell, Cell], object]] = []
        """Each is told the corners of every box that is written, once it has been."""
        self.changed: dict[Key, bool] = {}
        """Loaded chunks whose meshes are out of date: True if faces changed, False if only light may have."""
        self._remembered: OrderedDict[Key, Column] = OrderedDict()

    def adopt(self, key: Key, generated: Column) -> None:
        self._remembered.pop(key, None)
        self.loaded[key] = self._edited(
            key, self.landscape.column(key) if self.landscape.is_levelled(key) else generated
        )

    def regenerate(self, keys: Iterable[Key]) -> None:
        """Takes up a change to the landscape. Edits stay on top of it."""
        for key in keys:
            self._remembered.pop(key, None)
            if key not in self.loaded:
                continue
            column = self._edited(key, self.landscape.column(key))
            if not column.equals(self.loaded[key]):
                self.loaded[key] = column
                left, near = key[0] * SIZE, key[1] * SIZE
                self._mark_changed((left, 0, near), (left + SIZE - 1, 0, near + SIZE - 1))

    def drop(self, key: Key) -> None:
        self.loaded.pop(key, None)
        self.light.pop(key, None)
        self.changed.pop(key, None)

    def around(self, key: Key) -> list[Column] | None:
        """A chunk and its eight neighbours, if all are loaded."""
        try:
            return [self.loaded[key[0] + dx, key[1] + dz] for dx, dz in NEIGHBOURS]
        except KeyError:
            return None

    def column(self, key: Key) -> Column:
        """Any chunk, generated on the spot if it is not loaded."""
        if key in self.loaded:
            return self.loaded[key]
        if key not in self._remembered:
            self._remembered[key] = self._edited(key, self.landscape.column(key))
            if len(self._remembered) > REMEMBERED:
                self._remembered.popitem(last=False)
        return self._remembered[key]

    def block(self, x: int, y: int, z: int) -> int:
        return self.column((x >> 4, z >> 4)).at(x, y, z) if 0 <= y < HEIGHT else AIR

    def loaded_block(self, x: int, y: int, z: int) -> int | None:
        """None where the chunk is not loaded."""
        if not 0 <= y < HEIGHT:
            return AIR
        column = self.loaded.get((x >> 4, z >> 4))
        return None if column is None else column.at(x, y, z)

    def fill(self, low: Cell, high: Cell, block: int) -> None:
        """Writes a box, inclusive. It is an edit even where the block was already there."""
        for y in (low[1], high[1]):
            if not 0 <= y < HEIGHT:
                raise BadValueError(f"Blocks lie from y = 0 to y = {HEIGHT - 1}, so y = {y} is out of range.")
        chunks = ((high[0] >> 4) - (low[0] >> 4) + 1) * ((high[2] >> 4) - (low[2] >> 4) + 1)
        if chunks > MAX_FILL_CHUNKS:
            raise BadValueError(
                f"That box covers {chunks:,} chunks, and one fill may cover {MAX_FILL_CHUNKS:,}."
                " Check its corners, or fill it in parts."
            )
        for key in _keys(low, high, 0):
            left, near = key[0] * SIZE, key[1] * SIZE
            start = max(low[0] - left, 0), low[1], max(low[2] - near, 0)
            end = min(high[0] - left, SIZE - 1), high[1], min(high[2] - near, SIZE - 1)
            self.edits.put(key, (self.edits.get(key) or _NO_EDITS).with_box(start, end, block))
            for columns in (self.loaded, self._remembered):
                if key in columns:
                    columns[key] = columns[key].with_box(start, end, block)
        self._mark_changed(low, high)
        for watcher in self.watchers:
            watcher(low, high)

    def _mark_changed(self, low: Cell, high: Cell) -> None:
        for key in _keys(low, high, MAX_LIGHT):
            if key in self.loaded:
                self.light.pop(key, None)
                self.changed.setdefault(key, False)
        for key in _keys(low, high, 1):
            if key in self.loaded:
                self.changed[key] = True

    def _edited(self, key: Key, generated: Column) -> Column:
        edits = self.edits.get(key)
        return generated if edits is None else generated.under(edits)


def _keys(low: Cell, high: Cell, margin: int) -> Iterator[Key]:
    for x in range(low[0] - margin >> 4, (high[0] + margin >> 4) + 1):
        for z in range(low[2] - margin >> 4, (high[2] + margin >> 4) + 1):
            yield x, z
