"""Has the chunks lit again whose walls have changed."""

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.occluders.changes import PropChanges
from ecsworld.occluders.occluders import Occluders
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable


def occluders(world: World, dt: float) -> None:
    walls = world.resource(Occluders)
    if len(rows := world.resource(PropChanges).take(dt)):
        walls.review(rows)


def movers_swapped(world: World, entities: list[Entity]) -> None:
    for entity in world.resource(Store).having(Placement, entities):
        world.resource(PrimitiveTable).mark_restyled(world.get(entity, Placement))
