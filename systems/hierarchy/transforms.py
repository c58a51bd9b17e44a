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


def transforms_swapped(world: World, entities: list[Entity]) -> None:
    children = world.resource(Store).children
    parents_changed(world, entities + [child for entity in entities for child in children.get(entity, ())])


def parents_changed(world: World, entities: list[Entity], *_: object) -> None:
    table, children = world.resource(Transforms), world.resource(Store).children
    for entity in entities:
        if entity in table.row_of or entity in children:
            table.relink(world, entity)
