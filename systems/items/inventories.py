"""Gives each player an Inventory, and tells every inventory about the items."""

from ecsworld.components import Intent, Inventory
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.items.api import Items

PLAYER_SLOTS = 36


def inventory_added(world: World, entity: Entity, inventory: Inventory) -> None:
    world.resource(Items).bind(inventory)


def give_inventory(world: World, entity: Entity, _: Intent) -> None:
    """For an Intent and not a Player, since an Inventory makes its entity a saved one, as an Intent has already."""
    if world.try_get(entity, Inventory) is None:
        world.add(entity, Inventory(PLAYER_SLOTS))


class RenameItems:
    """A plugin that comes or goes may take the plain name of a built-in item, or give it back."""

    def __init__(self) -> None:
        self._version: object = None

    def __call__(self, world: World, dt: float) -> None:
        items = world.resource(Items)
        if (version := items.version) != self._version:
            self._version = version
            for _, (inventory,) in world.query(Inventory):
                items.bind(inventory)
