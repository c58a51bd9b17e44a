"""Finds the block or prop that each player looks at. One who holds a liquid aims at liquids too."""

from pyglm import glm

from ecsworld.blocks.ids import BlockIds
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Aim, Player, Transform
from ecsworld.components.player import PlayerState
from ecsworld.components.ray_hits import RayHit
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.player.holding import chosen_block
from ecsworld.player.noclip import is_noclipping
from ecsworld.player.sight import Sight, line_of_sight
from ecsworld.player.targets import first_target


def aiming(world: World, dt: float) -> None:
    version = world.resource(CollisionSpace).version()
    for entity, (player, transform, state, aim) in world.query(Player, Transform, PlayerState, Aim):
        sight = line_of_sight(world, entity, player, transform, state)
        held = chosen_block(world, entity)
        if (ray := (sight, player.reach, version, held, is_noclipping(player))) != aim.last_cast[0]:
            hit = _within_reach(world, sight, player.reach, _is_liquid(world, held))
            # One who flies through a block does not see it.
            aim.last_cast = ray, None if hit is not None and not hit.distance and is_noclipping(player) else hit
        aim.found = aim.last_cast[1]


def _is_liquid(world: World, block: str) -> bool:
    try:
        return world.resource(BlockIds).type(block).shape == "liquid"
    except BadValueError:
        return False  # A slot keeps the name of a block whose plugin is missing.


def _within_reach(world: World, sight: Sight, reach: float, liquids: bool) -> RayHit | None:
    """Reach counts from the eye, wherever the camera is."""
    apart = glm.distance(sight.start, sight.eye)
    hit = first_target(world, sight, reach + apart, liquids)
    return None if hit is not None and apart and glm.distance(hit.point, sight.eye) > reach else hit
