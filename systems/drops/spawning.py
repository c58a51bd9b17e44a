"""Gives a DroppedItem its Body, and drops the Loot of what dies."""

from ecsworld.components import Body, DroppedItem, Loot, Parent, Transform
from ecsworld.core.faults import Faults
from ecsworld.drops.api import Drops, item_body
from ecsworld.drops.table import DropTable
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.health.events import Died
from ecsworld.items.api import Items
from ecsworld.items.spelling import unknown_items_in
from ecsworld.maths import Vec3


def item_added(world: World, entity: Entity, dropped: DroppedItem) -> None:
    dropped._watch(entity, world.resource(DropTable).assigned)
    if world.try_get(entity, Body) is None:
        world.add(entity, item_body(Vec3()))


def item_removed(world: World, entity: Entity, dropped: DroppedItem) -> None:
    dropped._unwatch(entity)


def drop_loot(world: World, died: Died) -> None:
    loot, transform = world.try_get(died.entity, Loot), world.try_get(died.entity, Transform)
    if loot is None or transform is None:
        return
    for problem in unknown_items_in(world.resource(Items), loot):
        world.resource(Faults).show_warning(f"An entity's Loot: {problem}")
    drops, body = world.resource(Drops), world.try_get(died.entity, Body)
    feet = transform.position if world.try_get(died.entity, Parent) is None else Vec3(transform.world_matrix[3].xyz)
    for stack in world.resource(Items).roll(loot.items, drops.random):
        drops.drop(stack, feet + Vec3(0, 0.3 if body is None else max(body.height / 2, 0.3), 0))
