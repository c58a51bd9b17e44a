"""The built-in commands about blocks. Their docstrings are their help."""

import itertools
import math
from contextlib import nullcontext

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.console.argument_types import BlockName
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.history.history import History, block_count_text
from ecsworld.maths import Cell
from ecsworld.player.local import local_component
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import HEIGHT
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.scripted import ScriptedTerrain

MAX_FILL_SIDE = 512
MAX_FILL_BLOCKS = 8_000_000


def fill(world: World, from_: Cell, to: Cell, block: BlockName, only: BlockName | None = None) -> str:
    """Fills a box with a block.

    Both corners are included. ~ is where you stand, and Tab offers the block that you aim at. With a second block,
    only that one is replaced.

    /fill ~-3 ~-1 ~-3 ~3 ~-1 ~3 oak_log[axis=x]
    """
    (left, right), (bottom, top), (near, far) = map(sorted, zip(from_, to, strict=True))
    size = right - left + 1, top - bottom + 1, far - near + 1
    for y in (bottom, top):
        if not 0 <= y < HEIGHT:
            raise BadValueError(f"Blocks lie from y = 0 to y = {HEIGHT - 1}, so y = {y} is out of range.")
    if max(size) > MAX_FILL_SIDE or math.prod(size) > MAX_FILL_BLOCKS:
        raise BadValueError(
            "That box is {:,} x {:,} x {:,} blocks.".format(*size)
            + f" One fill takes up to {MAX_FILL_SIDE} a side and {MAX_FILL_BLOCKS:,} in all. Check its corners."
        )
    _require_terrain(world.resource(VoxelStore), (left, near), (right, far))
    blocks, low = world.resource(BlockIds), (left, bottom, near)
    before, number = world.resource(VoxelStore).read(low, (right, top, far)), blocks.id(block)
    # A broadcast takes no memory. Touching fresh memory is most of what a large fill costs.
    ids = np.broadcast_to(np.uint16(number), size)
    differs = before != number
    if only is not None:
        chosen = np.zeros(len(blocks.states), bool)
        chosen[blocks.id(only) if "[" in only else blocks.ids_of(only)] = True
        if not (written := chosen[before]).any():
            return f"That box has no {only}."
        ids, differs = np.where(written, ids, np.uint16(UNEDITED)), differs & written
    changed, history = int(np.count_nonzero(differs)), world.try_resource(History)
    with history.step(f"filling with {block}") if history is not None and changed else nullcontext():
        world.resource(VoxelStore).write(low, ids)
    return f"Filled {block_count_text(changed)} with {block}." if changed else f"It is all {block} already."


def _require_terrain(store: VoxelStore, low: tuple[int, int], high: tuple[int, int]) -> None:
    """Terrain that cannot be generated reads as air, and undoing the fill would write that air for good."""
    keys = itertools.product(*(range(first >> 4, (last >> 4) + 1) for first, last in zip(low, high, strict=True)))
    if isinstance(store.terrain, ScriptedTerrain) and not store.terrain.works and set(keys) - store.loaded.keys():
        raise BadValueError("That box reaches land that cannot be made until the terrain's plugin works again.")


def give(world: World, block: BlockName, slot: int | None = None) -> str:
    """Puts a block in your hand.

    It goes in the chosen slot of the hotbar, or in the one that you name.
    """
    kind = world.resource(BlockIds).type(block)
    if kind.shape == "empty":
        raise BadValueError("Air cannot be held. To clear a space, /fill it with air.")
    if (bar := local_component(world, Hotbar)) is None or not bar.slots:
        raise BadValueError("This world has no hotbar.")
    if slot is not None and not 1 <= slot <= len(bar.slots):
        raise BadValueError(f"The slots go from 1 to {len(bar.slots)}, not {slot}. Blocks never run out.")
    if slot is not None:
        bar.selected = slot - 1
    elif kind.name in bar.slots:
        bar.selected = bar.slots.index(kind.name)
    bar.selected %= len(bar.slots)
    bar.slots[bar.selected] = kind.name
    return f"Slot {bar.selected + 1} holds {kind.name}."


def seed(world: World) -> str:
    """Shows this world's seed and terrain."""
    options = world.resource(StartOptions)
    return f"Seed {options.seed}, {options.terrain} terrain."


def undo(world: World) -> str:
    """Takes back your last change to the blocks."""
    return world.resource(History).undo()


def redo(world: World) -> str:
    """Does again what was last undone."""
    return world.resource(History).redo()
