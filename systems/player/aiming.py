"""Finds the block or prop that each player looks at."""

from ecsworld.collision.physics import Physics
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Player, Transform
from ecsworld.components.player import Aim, PlayerState
from ecsworld.ecs.world import World
from ecsworld.player.sight import line_of_sight, seen_through


def aiming(world: World, dt: float) -> None:
    version = world.resource(CollisionSpace).version()
    for entity, (player, transform, state, aim) in world.query(Player, Transform, PlayerState, Aim):
        (eye, direction), ignored = line_of_sight(player, transform, state), seen_through(world, entity)
        if (ray := (eye, direction, player.reach, ignored, version)) != aim.last_cast[0]:
            aim.last_cast = ray, world.resource(Physics).raycast(eye, direction, player.reach, ignore=ignored)
        aim.hit = aim.last_cast[1]
