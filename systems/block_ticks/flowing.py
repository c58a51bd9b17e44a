"""Liquids that spread from their sources, and drain without them. It uses only what plugins can."""

from ecsworld.block_ticks.ticks import BlockTicks
from ecsworld.blocks.api import Blocks
from ecsworld.blocks.voxels import Voxels
from ecsworld.ecs.world import World
from ecsworld.maths import Cell

FALLING, SOURCE = 8, 9
"""Levels, after the 1 to 7 of a liquid that is spreading. 0 is none of it."""
SIGHT = 5
"""Blocks within which a stream makes for a drop."""


class Liquid:
    def __init__(self, name: str, seconds: float, loss: int, renews: bool = False, quenched_by: str = "") -> None:
        """It moves a block in so many seconds, and loses so many levels. If it renews, two sources make a third."""
        self._seconds, self._loss, self._renews, self._quenched_by = seconds, loss, renews, quenched_by
        self._states = ["air", *(f"{name}[level={level}]" for level in (*range(1, FALLING), "falling")), name]
        self._levels = {state: level for level, state in enumerate(self._states)}

    def wake(self, world: World, position: Cell) -> None:
        world.resource(BlockTicks).schedule(position, self._seconds)

    def flow(self, world: World, position: Cell) -> None:
        voxels, (x, y, z) = world.resource(Voxels), position
        sides = [(x - 1, y, z), (x + 1, y, z), (x, y, z - 1), (x, y, z + 1)]
        level = self._level(voxels, position)
        if self._quenched_by and self._quenched_by in map(voxels.get, [*sides, (x, y + 1, z), _under(position)]):
            voxels.set(position, "stone" if level == SOURCE else "cobblestone")
            return
        if level != SOURCE and level != (level := self._fed(world, position, sides)):
            voxels.set(position, self._states[level])
        if level == 0 or y == 0:
            return
        below = self._level(voxels, _under(position))
        if _is_open(world, _under(position)):
            voxels.set(_under(position), self._states[FALLING])
        elif (below != FALLING if level == SOURCE else not below) and (passed := min(level, FALLING) - self._loss) > 0:
            # Where it can get down, it goes only that way. Otherwise a spring would flood the whole hillside.
            dry = [side for side in sides if _is_open(world, side)]
            downhill = self._towards_a_drop(world, position, sides) if dry and level != SOURCE else []
            for side in dry:
                if side in downhill or not downhill:
                    voxels.set(side, self._states[passed])

    def _fed(self, world: World, position: Cell, sides: list[Cell]) -> int:
        """The level that its neighbours keep it at."""
        voxels, (x, y, z) = world.resource(Voxels), position
        levels = [self._level(voxels, side) for side in sides]
        if self._renews and levels.count(SOURCE) >= 2:
            below = _under(position)
            if self._level(voxels, below) == SOURCE or world.resource(Blocks)[voxels.get(below)].solid:
                return SOURCE
        if self._level(voxels, (x, y + 1, z)):
            return FALLING
        feeding = (
            min(level, FALLING)
            for level, side in zip(levels, sides, strict=True)
            if level != FALLING or not self._leads_down(world, side)
        )
        return max(max(feeding, default=0) - self._loss, 0)

    def _towards_a_drop(self, world: World, position: Cell, sides: list[Cell]) -> list[Cell]:
        """The sides with the nearest drop straight ahead, if any has one in sight."""
        (x, y, z), voxels = position, world.resource(Voxels)
        for steps in range(1, SIGHT + 1):
            ahead = {side: (x + (side[0] - x) * steps, y, z + (side[2] - z) * steps) for side in sides}
            sides = [side for side in sides if _is_open(world, ahead[side]) or self._level(voxels, ahead[side])]
            if found := [side for side in sides if self._leads_down(world, ahead[side])]:
                return found
        return []

    def _leads_down(self, world: World, cell: Cell) -> bool:
        return _is_open(world, _under(cell)) or self._level(world.resource(Voxels), _under(cell)) > 0

    def _level(self, voxels: Voxels, cell: Cell) -> int:
        return self._levels.get(voxels.state(cell), 0)


def _is_open(world: World, cell: Cell) -> bool:
    name = world.resource(Voxels).get(cell)
    return name == "air" or world.resource(Blocks)[name].shape == "plant"


def _under(cell: Cell) -> Cell:
    return cell[0], cell[1] - 1, cell[2]
