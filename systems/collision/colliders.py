"""Applies changes to Colliders and Bodies."""

from ecsworld.collision.bodies import Bodies
from ecsworld.ecs.world import World


def colliders(world: World, dt: float) -> None:
    # Not only before a step: with no bodies, or in a pause, the changes would pile up.
    world.resource(Bodies).follow_entities()
