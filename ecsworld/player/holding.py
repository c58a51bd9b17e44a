"""What is in a player's hand."""

from ecsworld.components import Holding, Hotbar
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World


def chosen_block(world: World, player: Entity) -> str:
    bar = world.try_get(player, Hotbar)
    return bar.slots[bar.selected % len(bar.slots)] if bar is not None and bar.slots else "air"


def held_item(world: World, player: Entity) -> str:
    """Its Holding's item, or else its Hotbar's block."""
    holding = world.try_get(player, Holding)
    return chosen_block(world, player) if holding is None else holding.item
