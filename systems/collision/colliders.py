"""Applies changes to Colliders."""

from ecsworld.components import Collider
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.placements import Placements


def colliders(world: World, dt: float) -> None:
    world.resource(Placements).update_boxes()


def collider_added(world: World, entity: Entity, collider: Collider) -> None:
    changed = collider._watchers[entity] = world.resource(Placements).changed_colliders
    changed[entity] = None


def collider_removed(world: World, entity: Entity, collider: Collider) -> None:
    collider._watchers.pop(entity, None)
    world.resource(Placements).changed_colliders[entity] = None
