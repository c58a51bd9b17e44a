"""Applies changes to Colliders."""

from ecsworld.ecs.world import World
from ecsworld.props.builder import PropBuilder


def colliders(world: World, dt: float) -> None:
    world.resource(PropBuilder).update_boxes()
