"""The /give command. Its docstring is its help."""

from collections.abc import Sequence
from typing import Annotated

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.block_names import block_text
from ecsworld.components import Hotbar, Inventory
from ecsworld.console.argument_types import ArgumentType, suggest_blocks
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.items.api import Items
from ecsworld.player.builder import is_builder
from ecsworld.player.local import local_component


def _read_item(world: World, words: Sequence[str]) -> str:
    items = world.try_resource(Items)
    if items is not None and words[0] in items and items[words[0]].block != items[words[0]].name:
        return items[words[0]].name
    try:
        return block_text(world.resource(BlockIds), words[0])
    except BadValueError:
        if items is None or is_builder(world):
            raise
        return items[words[0]].name


def _suggest_items(world: World, words: Sequence[str]) -> list[str]:
    items = None if is_builder(world) else world.try_resource(Items)
    return suggest_blocks(world, words) if items is None else sorted(items)


def give(
    world: World, item: Annotated[str, ArgumentType(_read_item, _suggest_items)], number: int | None = None
) -> str:
    """Gives you a block or an item.

    In creative, a block goes in the chosen slot of the hotbar, or in the slot of that number. Otherwise you get that
    many in your inventory.
    """
    items, name = world.try_resource(Items), item.partition("[")[0]
    if items is None or name not in items or (is_builder(world) and items[name].block == items[name].name):
        return _put_in_hotbar(world, item, number)
    if (inventory := local_component(world, Inventory)) is None:
        raise BadValueError("This world has no player with an inventory.")
    left = inventory.add(name, count := 1 if number is None else number)
    return f"You have {count - left:,} more {items[name].name}.{f' There is no room for {left:,}.' * bool(left)}"


def _put_in_hotbar(world: World, block: str, slot: int | None) -> str:
    kind = world.resource(BlockIds).type(block)
    if kind.shape == "empty":
        raise BadValueError("Air cannot be held. To clear a space, /fill it with air.")
    if (bar := local_component(world, Hotbar)) is None or not bar.slots:
        raise BadValueError("This world has no hotbar.")
    if slot is not None and not 1 <= slot <= len(bar.slots):
        raise BadValueError(f"The slots go from 1 to {len(bar.slots)}, not {slot}. Blocks never run out.")
    held = block if kind.own_states else kind.name  # Placing chooses every other state.
    if slot is not None:
        bar.selected = slot - 1
    elif held in bar.slots:
        bar.selected = bar.slots.index(held)
    bar.selected %= len(bar.slots)
    bar.slots[bar.selected] = held
    return f"Slot {bar.selected + 1} holds {held}."
