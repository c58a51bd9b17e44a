"""Compares a chunk with the terrain's own, and gives what shows of the difference: changed ground, and boxes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.jit import kernel, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED, ChunkColumn
from ecsworld.voxel.horizon import ground_changes as planes
from ecsworld.voxel.horizon.block_looks import ICE, LIQUID, SOLID, TREE, UNSEEN, BlockLooks
from ecsworld.voxel.horizon.box_merging import FIELDS, merged
from ecsworld.voxel.horizon.chunk_boxes import list_boxes
from ecsworld.voxel.layout import AIR, HEIGHT, PADDED, SECTIONS, SIZE, VOLUME, Key
from ecsworld.voxel.overlay.stamps import Stamp
from ecsworld.voxel.storage.state_edits import FIRST_STATE_EDIT

MAX_CHUNK_BOXES = 2000
_NOTHING = ChunkColumn.uniform(UNEDITED)


class ChunkLayers(NamedTuple):
    """What a chunk is made from, each on top of the last."""

    natural: ChunkColumn
    levelled: ChunkColumn
    stamps: Sequence[Stamp]
    edits: ChunkColumn | None


class _Cells(NamedTuple):
    table: Array
    pages: Array


class _Stack(NamedTuple):
    """The blocks at one x and z, by y, as BlockLooks.ids has them."""

    natural: Array
    levelled: Array
    actual: Array
    written: Array


class Summariser:
    """Holds the working arrays, so it is for one thread."""

    def __init__(self, looks: BlockLooks) -> None:
        self._looks = looks
        self._stack = _Stack(*np.empty((4, HEIGHT), np.uint16))
        self._built = np.empty((HEIGHT + 2, PADDED, PADDED), np.uint16)
        self._marks = np.empty((HEIGHT, SIZE, SIZE), np.uint8)
        self._floors, self._wooded = np.empty((2, SIZE, SIZE), np.int32)
        self._boxes = np.empty((SECTIONS * VOLUME, FIELDS), np.int32)

    def summarise(self, key: Key, layers: ChunkLayers) -> tuple[Array, Array]:
        """The planes of ground_changes, and boxes that count from the chunk's corner."""
        ground = np.zeros((planes.PLANES, SIZE, SIZE), np.uint16)
        columns = layers.natural, layers.levelled, _stamped(key, layers.stamps), layers.edits or _NOTHING
        cells = tuple(_Cells(column.table, column.pages) for column in columns)
        scratch = self._stack, self._built, self._marks, self._floors, self._wooded
        boxes = self._boxes[: _summarise(cells, self._looks, *scratch, ground, self._boxes)]
        return ground, merged(boxes, 2, MAX_CHUNK_BOXES) if len(boxes) > MAX_CHUNK_BOXES else boxes.copy()


def _stamped(key: Key, stamps: Sequence[Stamp]) -> ChunkColumn:
    """What the stamps write. How their blocks join their neighbours does not show from afar."""
    if not stamps:
        return _NOTHING
    cells, (x, z) = np.full((HEIGHT, SIZE, SIZE), UNEDITED, np.uint16), (key[0] * SIZE, key[1] * SIZE)
    for stamp in stamps:
        x0, y0, z0 = map(max, stamp.low, (x, 0, z))
        x1, y1, z1 = map(min, stamp.high, (x + SIZE - 1, HEIGHT - 1, z + SIZE - 1))
        if x0 <= x1 and y0 <= y1 and z0 <= z1:
            ids = stamp.part((x0, y0, z0), (x1, y1, z1))
            box = cells.transpose(2, 0, 1)[x0 - x : x1 - x + 1, y0 : y1 + 1, z0 - z : z1 - z + 1]
            np.copyto(box, ids, where=ids != UNEDITED)
    return ChunkColumn(np.arange(SECTIONS, dtype=np.int32), cells.reshape(SECTIONS, VOLUME))


@kernel
def _summarise(
    layers: tuple[_Cells, ...],
    looks: BlockLooks,
    stack: _Stack,
    built: Array,
    marks: Array,
    floors: Array,
    wooded: Array,
    ground: Array,
    boxes: Array,
) -> int:
    top = 0
    for layer in layers:
        top = max(top, _top_of(layer))
    flat = built.reshape(-1)
    for place in range((top + 2) * PADDED * PADDED):
        flat[place] = AIR
    bottom, had, lost = top, 0, 0
    for z in range(SIZE):
        for x in range(SIZE):
            low = _read_stack(layers, looks, z * SIZE + x, top, stack)
            floor, surface = _compare_ground(stack, looks.kinds, low, top, ground[:, z, x])
            was_wooded, wooded[z, x] = _compare_trees(stack, looks.kinds, low, top, ground[:, z, x])
            had, lost = had + was_wooded, lost + (was_wooded and not wooded[z, x])
            floors[z, x], bottom = floor, min(bottom, floor)
            _list_built(stack, looks.kinds, floor, surface, top, ground[:, z, x], built[1:, z + 1, x + 1])
    for z in range(SIZE):
        for x in range(SIZE):
            # A canopy stands for the forest and not for its trees, so it must also go from between the stumps.
            if not wooded[z, x] and (2 * lost > had or (had == 0 and ground[planes.SHARE, z, x])):
                ground[planes.BARE, z, x] = planes.WHOLE
    return list_boxes(built, bottom, top, floors, marks, boxes)


@routine
def _top_of(cells: _Cells) -> int:
    """A height from which there are no blocks."""
    for section in range(SECTIONS - 1, -1, -1):
        page = cells.table[section]
        if page < 0 and AIR < ~page < FIRST_STATE_EDIT:
            return (section + 1) * SIZE
        for place in range(VOLUME - 1 if page >= 0 else -1, -1, -1):
            if AIR < cells.pages[page, place] < FIRST_STATE_EDIT:
                return section * SIZE + place // (SIZE * SIZE) + 1
    return 0


@routine
def _at(cells: _Cells, place: int, y: int) -> int:
    page = signed(cells.table[y >> 4])
    return ~page if page < 0 else signed(cells.pages[page, (y & 15) << 8 | place])


@routine
def _read_stack(layers: tuple[_Cells, ...], looks: BlockLooks, place: int, top: int, stack: _Stack) -> int:
    """From the top down to ground that nothing has changed. Returns the lowest y that it has read."""
    for y in range(top - 1, -1, -1):
        block = _at(layers[3], place, y)
        if block >= FIRST_STATE_EDIT:
            block = _at(layers[2], place, y)
        natural, levelled = looks.ids[_at(layers[0], place, y)], looks.ids[_at(layers[1], place, y)]
        actual = levelled if block == UNEDITED else looks.ids[block]
        stack.natural[y], stack.levelled[y], stack.actual[y] = natural, levelled, actual
        stack.written[y] = block != UNEDITED
        if actual == levelled and looks.kinds[actual] == SOLID and looks.kinds[natural] == SOLID:
            return y
    return 0


@routine
def _surface_of(blocks: Array, kinds: Array, low: int, top: int) -> tuple[int, int]:
    """The upper faces of the ground, and of the liquid or the sheet of ice over it. 0 for none."""
    liquid = 0
    for y in range(top - 1, low - 1, -1):
        kind = kinds[blocks[y]]
        if kind == LIQUID or (kind == ICE and not liquid and y > low and kinds[blocks[y - 1]] != ICE):
            liquid = max(liquid, y + 1)
        elif kind >= SOLID:
            return y + 1, liquid
    return 0, liquid


@routine
def _compare_ground(stack: _Stack, kinds: Array, low: int, top: int, ground: Array) -> tuple[int, int]:
    """Returns the heights above which blocks, and liquids, are boxes."""
    actual = stack.actual
    old_height, old_liquid = _surface_of(stack.natural, kinds, low, top)
    level, liquid = _surface_of(stack.levelled, kinds, low, top)
    height = level
    while height > low and kinds[actual[height - 1]] < TREE:
        height -= 1
    floor, is_hollow = height, False
    while floor > low and (actual[floor - 1] != stack.levelled[floor - 1] or kinds[actual[floor - 1]] < SOLID):
        floor -= 1
        is_hollow |= kinds[actual[floor]] < TREE
    floor = floor if is_hollow else height

    liquid_block = stack.levelled[liquid - 1] if liquid else AIR
    # The sea runs on through a pier.
    if not liquid or kinds[actual[liquid - 1]] < TREE:
        liquid = max(liquid, level)
        while liquid > height and kinds[actual[liquid - 1]] != LIQUID:
            liquid -= 1
        liquid, liquid_block = (liquid, actual[liquid - 1]) if liquid > height else (0, AIR)

    block = actual[height - 1] if height else AIR
    is_same = floor == height == old_height and (not height or block == stack.natural[height - 1])
    if not (is_same and liquid == old_liquid and (not liquid or liquid_block == stack.natural[liquid - 1])):
        ground[planes.SHARE], ground[planes.TOP], ground[planes.TOP_BLOCK] = planes.WHOLE, height * planes.STEPS, block
        ground[planes.FLOOR], ground[planes.FLOOR_BLOCK] = floor, actual[floor - 1] if floor else AIR
        ground[planes.LIQUID_TOP], ground[planes.LIQUID_BLOCK] = liquid, liquid_block
        if not is_same:
            ground[planes.FELLED_HIGH] = old_height  # A boulder counts as ground here.
    return floor, max(liquid, level)


@routine
def _compare_trees(stack: _Stack, kinds: Array, low: int, top: int, ground: Array) -> tuple[bool, bool]:
    """Returns whether there was a generated tree here, and whether any of it is left."""
    first_lost, last_lost, first_kept, last_kept = HEIGHT, -1, HEIGHT, -1
    for y in range(low, top):
        if kinds[stack.natural[y]] == TREE:
            if kinds[stack.actual[y]] == TREE:
                first_kept, last_kept = min(first_kept, y), y
            else:
                first_lost, last_lost = min(first_lost, y), y
    if last_lost >= 0:
        ground[planes.FELLED_LOW] = first_lost if first_kept < first_lost else 0
        ground[planes.FELLED_HIGH] = last_lost + 1 if last_kept > last_lost else HEIGHT
        ground[planes.BARE] = planes.WHOLE if last_kept < 0 else 0
    return max(last_lost, last_kept) >= 0, last_kept >= 0


@routine
def _list_built(stack: _Stack, kinds: Array, floor: int, surface: int, top: int, ground: Array, built: Array) -> None:
    for y in range(floor, top):
        block = stack.actual[y]
        if kinds[block] == UNSEEN or (kinds[block] == LIQUID and y < surface) or not stack.written[y]:
            continue
        if block != stack.levelled[y] or ground[planes.FELLED_LOW] <= y < ground[planes.FELLED_HIGH]:
            built[y] = block
