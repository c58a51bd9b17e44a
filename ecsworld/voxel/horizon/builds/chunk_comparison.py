"""Compares a chunk's layers with the terrain's own chunk, one stack of blocks at a time."""

from typing import NamedTuple

from ecsworld.jit import kernel, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.horizon.builds import ground_changes as planes
from ecsworld.voxel.horizon.builds.block_looks import ICE, LIQUID, SOLID, TREE, UNSEEN, BlockLooks
from ecsworld.voxel.horizon.builds.chunk_boxes import list_boxes
from ecsworld.voxel.layout import AIR, HEIGHT, PADDED, SECTIONS, SIZE, VOLUME
from ecsworld.voxel.storage.state_edits import FIRST_STATE_EDIT


class PagedCells(NamedTuple):
    table: Array
    pages: Array


class BlockStack(NamedTuple):
    """The blocks at one x and z, by y, as BlockLooks.ids has them."""

    natural: Array
    levelled: Array
    actual: Array
    written: Array


@kernel
def compare_chunk(
    layers: tuple[PagedCells, ...],
    looks: BlockLooks,
    stack: BlockStack,
    built: Array,
    marks: Array,
    floors: Array,
    wooded: Array,
    ground: Array,
    boxes: Array,
) -> int:
    """layers are those of ChunkLayers. It fills ground and boxes, and returns the number of boxes."""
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
def _top_of(cells: PagedCells) -> int:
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
def _at(cells: PagedCells, place: int, y: int) -> int:
    page = signed(cells.table[y >> 4])
    return ~page if page < 0 else signed(cells.pages[page, (y & 15) << 8 | place])


@routine
def _read_stack(layers: tuple[PagedCells, ...], looks: BlockLooks, place: int, top: int, stack: BlockStack) -> int:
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
def _compare_ground(stack: BlockStack, kinds: Array, low: int, top: int, ground: Array) -> tuple[int, int]:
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
def _compare_trees(stack: BlockStack, kinds: Array, low: int, top: int, ground: Array) -> tuple[bool, bool]:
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
def _list_built(
    stack: BlockStack, kinds: Array, floor: int, surface: int, top: int, ground: Array, built: Array
) -> None:
    for y in range(floor, top):
        block = stack.actual[y]
        if kinds[block] == UNSEEN or (kinds[block] == LIQUID and y < surface) or not stack.written[y]:
            continue
        if block != stack.levelled[y] or ground[planes.FELLED_LOW] <= y < ground[planes.FELLED_HIGH]:
            built[y] = block
