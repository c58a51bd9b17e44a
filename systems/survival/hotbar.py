"""Keeps a survivor's Hotbar naming the blocks that the first slots of its Inventory place."""

from ecsworld import BlockPlaced, Blocks, Entity, Input, Items, Stack, World
from ecsworld.components import Controlled, Holding, Hotbar, Inventory
from ecsworld.survival.belongings import throw, use_up
from ecsworld.survival.components import HOTBAR_SLOTS, Exertion
from ecsworld.survival.players import held_slot, is_survivor


def fill_hotbars(world: World, dt: float) -> None:
    for entity, (exertion, hotbar, inventory) in world.query(Exertion, Hotbar, Inventory):
        if hotbar.slots != exertion.hotbar:
            _fetch_wanted(world, hotbar, inventory, exertion.hotbar)
        elif exertion.shown == (hotbar.selected, inventory.slots[:HOTBAR_SLOTS], _defined(world, inventory)):
            continue
        _show(world, entity, exertion, hotbar, inventory)


def pay_for_block(world: World, event: BlockPlaced) -> None:
    if event.by is None or not is_survivor(world, event.by):
        return
    slots, held = world.get(event.by, Inventory).slots, held_slot(world, event.by)
    # A handler of the BlockEdit may have moved it out of the hand.
    for slot in (*([] if held is None else [held]), *range(len(slots))):
        if _block_of(world, slots[slot]) == event.block:
            use_up(world, event.by, slot)
            return


def throw_held(world: World, dt: float) -> None:
    actions = world.resource(Input)
    if not actions.pressed("survival:drop"):
        return
    for entity, (_, inventory, _) in world.query(Exertion, Inventory, Controlled):
        if (slot := held_slot(world, entity)) is not None and (stack := inventory.slots[slot]) is not None:
            thrown = stack if actions.held("sneak") else stack.with_count(1) or stack
            inventory.slots[slot] = stack.with_count(stack.count - thrown.count)
            throw(world, entity, thrown)


def _show(world: World, entity: Entity, exertion: Exertion, hotbar: Hotbar, inventory: Inventory) -> None:
    stacks = inventory.slots[:HOTBAR_SLOTS]
    exertion.hotbar = [_block_of(world, stack) for stack in stacks]
    hotbar.slots[:] = exertion.hotbar
    hotbar.selected %= len(stacks) or 1
    exertion.shown = hotbar.selected, stacks, _defined(world, inventory)
    holding = Holding(held.item if stacks and (held := stacks[hotbar.selected]) else "")
    if world.try_get(entity, Holding) != holding:
        world.add(entity, holding)


def _fetch_wanted(world: World, hotbar: Hotbar, inventory: Inventory, written: list[str]) -> None:
    """A block that something has put in the hotbar, as picking one does, is fetched if the player carries it."""
    blocks, slots = world.resource(Blocks), inventory.slots
    for slot, (wanted, was) in enumerate(zip(hotbar.slots, written, strict=False)):
        if wanted not in (was, "air") and wanted in blocks:
            carried = [_block_of(world, stack) for stack in slots]
            if (name := blocks[wanted].name) in carried and carried[slot] != name:
                source = carried.index(name)
                slots[slot], slots[source] = slots[source], slots[slot]


def _block_of(world: World, stack: Stack | None) -> str:
    return (stack and world.resource(Items).of(stack).block) or "air"


def _defined(world: World, inventory: Inventory) -> bool:
    """Whether the hotbar's items all exist, which changes as a plugin comes or goes."""
    items = world.resource(Items)
    return all(stack.item in items for stack in inventory.slots[:HOTBAR_SLOTS] if stack and ":" in stack.item)
