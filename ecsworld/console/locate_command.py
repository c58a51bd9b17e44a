"""/locate. Its docstring is its help."""

import math
from typing import Literal

from ecsworld.components import Transform
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.player.local import local_component
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.sites.grid import SEARCH
from ecsworld.voxel.terrain.version_2 import sites_of

_WAYS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def locate(world: World, kind: Literal["village", "ruin", "dungeon"]) -> str:
    """Finds the nearest village, ruin or dungeon.

    The position is on the ground by its well or its entrance, so /tp can take you there.
    """
    if (sites := sites_of(world.resource(VoxelStore).terrain)) is None:
        raise BadValueError(f"This world has no {kind}s. Only the default terrain has them, from its version 2.")
    transform = local_component(world, Transform)
    x, z = (0.0, 0.0) if transform is None else (transform.position.x, transform.position.z)
    if (site := sites.nearest(kind, x, z)) is None:
        return f"There is no {kind} within {SEARCH:,} blocks."
    east, south = site.position[0] - x, site.position[2] - z
    way = _WAYS[round(math.atan2(east, -south) / math.tau * len(_WAYS)) % len(_WAYS)]
    where = "{} {} {}".format(*site.position)
    return f"The nearest {kind} is at {where}, {math.hypot(east, south):.0f} blocks to the {way}."
