"""Whether a cell is lit well enough."""

from ecsworld.blocks.voxels import Voxels
from ecsworld.ecs.world import World
from ecsworld.growth.tuning import tuning
from ecsworld.maths import Cell


def is_lit(world: World, cell: Cell) -> bool:
    """Ask for all of a chunk's cells before writing any: each write has its light flooded again."""
    return bool(max(world.resource(Voxels).light(cell)) >= tuning()["light"])
