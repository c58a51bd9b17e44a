"""Sand and gravel fall when unsupported. It uses only the public API, as a plugin would."""

from ecsworld.block_ticks.ticks import BlockTicks
from ecsworld.blocks.api import Blocks
from ecsworld.blocks.events import BlockDislodged
from ecsworld.blocks.voxels import Voxels
from ecsworld.ecs.world import World
from ecsworld.maths import Cell

SECONDS_PER_BLOCK = 4 / 60
MAX_PILE_HEIGHT = 16
"""Blocks of a pile that fall as one. The rest follow."""


def schedule_fall(world: World, position: Cell) -> None:
    if _has_room(world, position):
        world.resource(BlockTicks).schedule(position, SECONDS_PER_BLOCK)


def fall(world: World, position: Cell) -> None:
    if not _has_room(world, position):
        return
    voxels, (x, y, z) = world.resource(Voxels), position
    block, top = voxels.state(position), y
    while top - y + 1 < MAX_PILE_HEIGHT and voxels.state((x, top + 1, z)) == block:
        top += 1
    # Moving the top block to the bottom lowers the whole pile, in two writes.
    voxels.set((x, top, z), "air")
    crushed, state = voxels.get(below := (x, y - 1, z)), voxels.state(below)
    voxels.set(below, block)
    if crushed != "air" and world.resource(Blocks)[crushed].shape != "liquid":
        world.emit(BlockDislodged(below, crushed, state))


def _has_room(world: World, position: Cell) -> bool:
    x, y, z = position
    return y > 0 and world.resource(Blocks)[world.resource(Voxels).get((x, y - 1, z))].replaceable
