"""Despawns the entity of a block that has gone."""

from ecsworld.block_ticks.block_entities import BlockEntityIndex, despawn_gone
from ecsworld.components import AtBlock
from ecsworld.core.events import Saving
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World


def block_entities(world: World, dt: float) -> None:
    despawn_gone(world)


def despawn_before_saving(world: World, _: Saving) -> None:
    """Or one would come back for good, with no block."""
    despawn_gone(world)


def index_entity(world: World, entity: Entity, at: AtBlock) -> None:
    index = world.resource(BlockEntityIndex)
    index.entities[at.position], index.names[at.position] = entity, at.block


def forget_entity(world: World, entity: Entity, at: AtBlock) -> None:
    index = world.resource(BlockEntityIndex)
    if index.entities.get(at.position) == entity:
        del index.entities[at.position], index.names[at.position]
