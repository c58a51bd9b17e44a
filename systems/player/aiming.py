"""Finds the block or prop that each player looks at."""

from ecsworld.collision.physics import Physics
from ecsworld.components import Player, Transform
from ecsworld.components.player import Aim, PlayerState
from ecsworld.ecs.world import World
from ecsworld.player.sight import line_of_sight, seen_through


def aiming(world: World, dt: float) -> None:
    for entity, (player, transform, state, aim) in world.query(Player, Transform, PlayerState, Aim):
        eye, direction = line_of_sight(player, transform, state)
        aim.hit = world.resource(Physics).raycast(eye, direction, player.reach, ignore=seen_through(world, entity))
