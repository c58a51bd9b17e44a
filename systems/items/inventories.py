"""Gives each player an Inventory, tells every inventory about the items, and checks what blocks drop."""

from ecsworld.blocks.traits import BlockTraits
from ecsworld.components import Intent, Inventory
from ecsworld.core.faults import Faults
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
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


def check_drops(world: World, _: object) -> None:
    """A block may name an item that is added after it, so a mistake shows only once its plugin is set up."""
    items, traits = world.resource(Items), world.try_resource(BlockTraits)
    for block, loot in traits.drops() if traits else ():
        # A full name may be that of a plugin which is not there.
        for name in (name for name in loot if ":" not in name):
            try:
                items[name]
            except BadValueError as error:
                world.resource(Faults).show_warning(f"The drops of the block {block!r}: {error}")
