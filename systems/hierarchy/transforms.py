"""Turns Transforms and their hierarchy into world matrices."""

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms


def transforms(world: World, dt: float) -> None:
    problems = world.resource(Store).collect()
    world.resource(Transforms).update()
    if problems:
        raise BadValueError(problems[0])


def transform_swapped(world: World, entity: Entity) -> None:
    for member in (entity, *world.children(entity)):
        world.resource(Transforms).relink(world, member)


def parent_changed(world: World, entity: Entity, _: object) -> None:
    world.resource(Transforms).relink(world, entity)
