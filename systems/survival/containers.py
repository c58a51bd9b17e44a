"""Chests, graves and crafting stations."""

import math
from random import Random

from ecsworld import BlockBroken, BlockEntities, Blocks, BlockUsed, Cell, Entity, Input, Items, Stack, Voxels, World
from ecsworld.components import AtBlock, Controlled, Inventory, Transform
from ecsworld.survival.components import Survivor
from ecsworld.survival.definitions import built_in_loot
from ecsworld.survival.graves import reclaim
from ecsworld.survival.harvest import drop_at, properties_of
from ecsworld.survival.modes import in_survival
from ecsworld.survival.players import is_controlled, is_survivor, play, tell
from ecsworld.survival.screens.container import open_container
from ecsworld.survival.screens.inventory import open_inventory
from ecsworld.survival.tables import plain, table

CHEST_SLOTS = 27
_STRANDED_RANGE = 16
USABLE = ("chest", "barrel", "old_chest", "grave", "workbench", "furnace")


def take_click(world: World, position: Cell) -> None:
    """Having an on_use makes a block usable. open_block does the work, since it is told which player."""


def can_open(world: World, position: Cell) -> bool:
    """In creative these are furniture, to build against, unless they hold something."""
    entity = world.resource(BlockEntities).find(position)
    held = None if entity is None else world.try_get(entity, Inventory)
    is_unopened = held is None and plain(world.resource(Voxels).get(position)) == "old_chest"
    return in_survival(world) or is_unopened or (held is not None and any(held.slots))


class FindContainers:
    """Makes plugins' blocks of the groups `chests` and `stations` usable, whenever they are added."""

    def __init__(self) -> None:
        self._usable = set(USABLE)

    def __call__(self, world: World, _: object) -> None:
        items, blocks = world.resource(Items), world.resource(Blocks)
        for name in (*items.in_group("#chests"), *items.in_group("#stations")):
            if plain(name) not in self._usable and name in blocks:
                self._usable.add(plain(name))
                blocks.extend(name, on_use=take_click, can_use=can_open)


def open_block(world: World, event: BlockUsed) -> None:
    name, player, cell = plain(event.block), event.by, event.position
    if player is None or world.try_get(player, Inventory) is None or world.resource(Voxels).get(cell) != event.block:
        return
    groups = world.resource(Blocks)[event.block].groups
    if not ((is_chest := "chests" in groups) or "stations" in groups or name == "grave") or not can_open(world, cell):
        return
    if name == "grave":
        took_all = reclaim(world, player, cell)
        tell(world, player, "You have your things back." if took_all else "The rest stays here until you have room.")
        play(world, "pickup", cell)
    elif is_chest:
        chest = _chest_entity(world, cell)
        play(world, "chest_open", cell)
        if is_controlled(world, player):
            open_container(world, player, chest, world.resource(Items)[event.block].title)
    elif is_controlled(world, player):
        open_inventory(world, player, station=name)


def inventory_key(world: World, dt: float) -> None:
    if world.resource(Input).pressed("survival:inventory"):
        for player, _ in world.query(Survivor, Inventory, Controlled)[-1:]:
            open_inventory(world, player)


def drop_unopened_loot(world: World, event: BlockBroken) -> None:
    entity = world.resource(BlockEntities).find(event.position)
    if is_survivor(world, event.by) and (entity is None or world.try_get(entity, Inventory) is None):
        drop_at(world, event.position, list(filter(None, _loot(world, event.position, event.state))))


def spill_stranded(world: World, dt: float) -> None:
    """A change to the scene or the terrain takes a chest away with no write, and so leaves its entity behind."""
    players = [transform.position for _, (_, transform) in world.query(Survivor, Transform)]
    for _, (at, inventory) in world.query(AtBlock, Inventory) if players else ():
        # Only near a player, since reading a far block would generate its chunk.
        is_near = any(math.dist(at.position, feet) < _STRANDED_RANGE for feet in players)
        if is_near and plain(world.resource(Voxels).get(at.position)) != plain(at.block):
            _spill(world, at, inventory)


class SpillContents:
    """The Inventory of a block that goes falls out, whatever removes the block. One that is replaced does not."""

    def __init__(self) -> None:
        self._removed: dict[Entity, Inventory] = {}

    def __call__(self, world: World, entity: Entity, at: AtBlock) -> None:
        """For the removal of AtBlock, which a despawn takes off last."""
        if (inventory := self._removed.pop(entity, None)) is not None and world.try_get(entity, Inventory) is None:
            _spill(world, at, inventory)

    def inventory_removed(self, world: World, entity: Entity, inventory: Inventory) -> None:
        if world.try_get(entity, AtBlock) is not None:
            self._removed[entity] = inventory


def _spill(world: World, at: AtBlock, inventory: Inventory) -> None:
    # Emptied, since undo brings this very one back.
    stacks, inventory.slots = inventory.slots, []
    drop_at(world, at.position, list(filter(None, stacks)))


def _chest_entity(world: World, cell: Cell) -> Entity:
    loot = _loot(world, cell, world.resource(Voxels).state(cell))
    return world.resource(BlockEntities).at(cell, Inventory(CHEST_SLOTS, slots=loot))


def _loot(world: World, cell: Cell, state: str) -> list[Stack | None]:
    """The slots of an old chest, which depend only on where it is."""
    if plain(state.partition("[")[0]) != "old_chest":
        return []
    items, random = world.resource(Items), Random(str(cell))
    loot = built_in_loot(items, table("loot")[properties_of(world, state)["loot"]])
    slots: list[Stack | None] = [*items.roll(loot, random)]
    slots += [None] * (CHEST_SLOTS - len(slots))
    random.shuffle(slots)
    return slots
