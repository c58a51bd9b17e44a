"""Liquids spread from their sources, and drain without them. It uses only the public API, as a plugin would."""

from ecsworld.block_ticks.liquids import FALLING, SOURCE, WATER, Liquid
from ecsworld.block_ticks.ticks import BlockTicks
from ecsworld.blocks.api import Blocks
from ecsworld.blocks.events import BlockDislodged
from ecsworld.blocks.voxels import Voxels
from ecsworld.ecs.world import World
from ecsworld.maths import Cell

DROP_SEARCH = 5
"""How many blocks ahead a stream looks for a way down."""


def schedule_flow(liquid: Liquid, world: World, position: Cell) -> None:
    world.resource(BlockTicks).schedule(position, liquid.seconds)


def flow(liquid: Liquid, world: World, position: Cell) -> None:
    voxels, (x, y, z) = world.resource(Voxels), position
    sides = [(x - 1, y, z), (x + 1, y, z), (x, y, z - 1), (x, y, z + 1)]
    level = _level(liquid, voxels, position)
    quencher = liquid.quenched_by
    if quencher and any(_level(quencher, voxels, cell) for cell in [*sides, (x, y + 1, z), _below(position)]):
        voxels.set(position, "stone" if level == SOURCE else "cobblestone")
        return
    if level != SOURCE and level != (level := _level_from_neighbours(liquid, world, position, sides)):
        voxels.set(position, liquid.states[level])
    if level == 0 or y == 0:
        return
    below = _level(liquid, voxels, _below(position))
    if _can_flow_into(world, _below(position)):
        _flood(world, _below(position), liquid.states[FALLING])
    elif (below != FALLING if level == SOURCE else not below) and (spread := min(level, FALLING) - liquid.loss) > 0:
        # Where it can get down, it goes only that way. Otherwise a spring would flood the whole hillside.
        dry = [side for side in sides if _can_flow_into(world, side)]
        downhill = _downhill_sides(liquid, world, position, sides) if dry and level != SOURCE else []
        for side in dry:
            if side in downhill or not downhill:
                _flood(world, side, liquid.states[spread])


def _flood(world: World, cell: Cell, liquid: str) -> None:
    voxels = world.resource(Voxels)
    block, state = voxels.get(cell), voxels.state(cell)
    voxels.set(cell, liquid)
    if block != "air":
        world.emit(BlockDislodged(cell, block, state))


def _level_from_neighbours(liquid: Liquid, world: World, position: Cell, sides: list[Cell]) -> int:
    """The level that this cell should have, given its neighbours."""
    voxels, (x, y, z) = world.resource(Voxels), position
    levels = [_level(liquid, voxels, side) for side in sides]
    if liquid.renews and levels.count(SOURCE) >= 2:
        below = _below(position)
        if _level(liquid, voxels, below) == SOURCE or world.resource(Blocks)[voxels.get(below)].solid:
            return SOURCE
    if _level(liquid, voxels, (x, y + 1, z)):
        return FALLING
    feeding = (
        min(level, FALLING)
        for level, side in zip(levels, sides, strict=True)
        if level != FALLING or not _leads_down(liquid, world, side)
    )
    return max(max(feeding, default=0) - liquid.loss, 0)


def _downhill_sides(liquid: Liquid, world: World, position: Cell, sides: list[Cell]) -> list[Cell]:
    """The sides with the nearest way down straight ahead, within DROP_SEARCH blocks."""
    (x, y, z), voxels = position, world.resource(Voxels)
    for steps in range(1, DROP_SEARCH + 1):
        ahead = {side: (x + (side[0] - x) * steps, y, z + (side[2] - z) * steps) for side in sides}
        sides = [side for side in sides if _can_flow_into(world, ahead[side]) or _level(liquid, voxels, ahead[side])]
        if found := [side for side in sides if _leads_down(liquid, world, ahead[side])]:
            return found
    return []


def _leads_down(liquid: Liquid, world: World, cell: Cell) -> bool:
    return _can_flow_into(world, _below(cell)) or _level(liquid, world.resource(Voxels), _below(cell)) > 0


def _level(liquid: Liquid, voxels: Voxels, cell: Cell) -> int:
    return liquid.levels.get(voxels.state(cell), 0)


def _can_flow_into(world: World, cell: Cell) -> bool:
    name = world.resource(Voxels).get(cell)
    return name == "air" or (name not in WATER.plants and world.resource(Blocks)[name].shape == "plant")


def _below(cell: Cell) -> Cell:
    return cell[0], cell[1] - 1, cell[2]
