"""Filling a player's clipboard, and turning it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.build_tools.block_data import BlockData, capture_data
from ecsworld.build_tools.writer import read_box
from ecsworld.components.build_tools import BlockClipboard
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.history.slices import Slices
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.region import Region, flipped_view, rotated_view, take_ids

_QUARTER_TURN = np.array([[0, 0, -1], [0, 1, 0], [1, 0, 0]])
"""North to east."""


@dataclass(slots=True, eq=False)
class ClipboardData:
    """The block data of a player's clipboard. It counts only while the clipboard holds this very region."""

    region: Region
    data: BlockData


def clipboard_of(world: World, player: Entity) -> tuple[Region, BlockData]:
    if (clipboard := world.try_get(player, BlockClipboard)) is None:
        raise BadValueError("The clipboard is empty. Select a box, and /copy it.")
    held = world.try_get(player, ClipboardData)
    return clipboard.region, held.data if held is not None and held.region is clipboard.region else BlockData.empty()


def copy_to_clipboard(world: World, player: Entity, box: BlockBox) -> Slices[None]:
    palette, numbers = list[int](), np.full(UNEDITED + 1, UNEDITED, np.uint16)

    def numbered(part: Array) -> Array:
        if (is_new := (found := numbers.take(part)) == UNEDITED).any():
            new = np.flatnonzero(np.bincount(part[is_new]))
            numbers[new] = np.arange(len(palette), len(palette) + len(new))
            palette.extend(new.tolist())
            found = numbers.take(part)
        return found

    cells = yield from read_box(world, box, numbered)
    data = yield from capture_data(world, box)
    if not world.alive(player):
        data.discard(world)
        raise BadValueError("The player whose clipboard it was has gone.")
    region = region_in(world, cells, palette, box.low)
    world.add(player, ClipboardData(region, data), BlockClipboard(region))


def region_in(world: World, cells: Array, palette: list[int], corner: Cell = (0, 0, 0)) -> Region:
    """A region that knows this world's blocks. palette holds their ids."""
    ids, region = world.resource(BlockIds), Region((1, 1, 1), corner=corner)
    take_ids(region, region.cells, ids.states, ids.id, world.resource(BlockTextures).pixels)
    region.cells, region.palette = cells, [ids.states[number].saved_text for number in palette]
    return region


def rotate_clipboard(world: World, player: Entity, quarter_turns: int) -> None:
    turns = quarter_turns % 4
    matrix = np.linalg.matrix_power(_QUARTER_TURN, turns)
    _change(world, player, matrix, lambda region: rotated_view(region, turns))


def flip_clipboard(world: World, player: Entity, axis: str) -> None:
    matrix = np.diag([-1 if each == axis else 1 for each in "xyz"])
    _change(world, player, matrix, lambda region: flipped_view(region, axis))


def _change(world: World, player: Entity, matrix: Array, changed: Callable[[Region], Region]) -> None:
    old, data = clipboard_of(world, player)
    new = changed(old)
    if (held := world.try_get(player, ClipboardData)) is not None and held.data is data:
        held.region, held.data = new, data.turned(matrix, old.size)
    world.add(player, BlockClipboard(new))
