"""Has the chunks lit again whose walls have changed."""

from ecsworld.ecs.world import World
from ecsworld.occluders.changes import PropChanges
from ecsworld.occluders.occluders import Occluders


def occluders(world: World, dt: float) -> None:
    walls = world.resource(Occluders)
    if len(rows := world.resource(PropChanges).take(dt)):
        walls.review(rows)
