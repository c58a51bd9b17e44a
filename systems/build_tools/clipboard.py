"""Releases the copies of block entities that a clipboard held."""

from ecsworld.build_tools.clipboard import ClipboardData
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World


def discard_data(world: World, player: Entity, held: ClipboardData) -> None:
    held.data.discard(world)
