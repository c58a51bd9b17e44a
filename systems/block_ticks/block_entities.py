"""Keeps the index of block entities, and despawns those whose block has been removed."""

from ecsworld.block_ticks.block_entities import BlockEntityIndex, despawn_orphans
from ecsworld.components import AtBlock
from ecsworld.core.events import Saving
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World


def block_entities(world: World, dt: float) -> None:
    despawn_orphans(world)


def despawn_before_saving(world: World, _: Saving) -> None:
    """Otherwise an orphan would be saved, and stay for good with no block."""
    despawn_orphans(world)


def index_entity(world: World, entity: Entity, at: AtBlock) -> None:
    world.resource(BlockEntityIndex).add(at.position, entity, at.block)


def unindex_entity(world: World, entity: Entity, at: AtBlock) -> None:
    index = world.resource(BlockEntityIndex)
    if index.entities.get(at.position) == entity:
        index.remove(at.position)
