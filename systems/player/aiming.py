"""Finds the block or prop that each player looks at."""

from pyglm import glm

from ecsworld.collision.physics import Physics
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Player, Transform
from ecsworld.components.player import Aim, PlayerState
from ecsworld.components.ray_hits import RayHit
from ecsworld.ecs.world import World
from ecsworld.player.sight import Sight, line_of_sight


def aiming(world: World, dt: float) -> None:
    version = world.resource(CollisionSpace).version()
    for entity, (player, transform, state, aim) in world.query(Player, Transform, PlayerState, Aim):
        sight = line_of_sight(world, entity, player, transform, state)
        if (ray := (sight, player.reach, version)) != aim.last_cast[0]:
            aim.last_cast = ray, _within_reach(world, sight, player.reach)
        aim.hit = aim.last_cast[1]


def _within_reach(world: World, sight: Sight, reach: float) -> RayHit | None:
    """Reach counts from the eye, wherever the camera is."""
    apart = glm.distance(sight.start, sight.eye)
    hit = world.resource(Physics).raycast(sight.start, sight.direction, reach + apart, ignore=sight.ignored)
    return None if hit is not None and apart and glm.distance(hit.point, sight.eye) > reach else hit
