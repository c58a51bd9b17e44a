"""Giving, using up and wearing out what a player carries."""

from ecsworld import Drops, Entity, Items, Stack, Vec3, World
from ecsworld.components import Inventory, Transform
from ecsworld.survival.players import eye_of, gaze_of, held_slot, play, tell
from ecsworld.survival.tables import BUILT_IN, plain, table

THROW_SPEED, THROW_DELAY = 6.0, 1.5


def throw(world: World, player: Entity, stack: Stack) -> None:
    """The way that the player looks. The caller has taken it from its slot."""
    start, velocity = eye_of(world, player) - Vec3(0, 0.3, 0), gaze_of(world, player) * THROW_SPEED
    world.resource(Drops).drop(stack, start, velocity=velocity, delay=THROW_DELAY)


def give(world: World, player: Entity, stack: Stack) -> None:
    """What does not fit falls at the player's feet."""
    if (rest := stack.with_count(world.get(player, Inventory).add(stack))) is not None:
        world.resource(Drops).drop(rest, world.get(player, Transform).position)


def use_up(world: World, player: Entity, slot: int, leaving: str | None = None) -> None:
    """Takes one from a slot. An item such as a full bucket leaves another behind."""
    slots = world.get(player, Inventory).slots
    if (stack := slots[slot]) is None:
        return
    slots[slot] = stack.with_count(stack.count - 1)
    if leaving := leaving or table("items").get(plain(stack.item), {}).get("leaves"):
        left = Stack(world.resource(Items)[BUILT_IN + leaving].name)
        if slots[slot] is None:
            slots[slot] = left
        else:
            give(world, player, left)


def wear_held_tool(world: World, player: Entity) -> None:
    if (slot := held_slot(world, player)) is None:
        return
    slots = world.get(player, Inventory).slots
    stack = slots[slot]
    if stack is None or (item := world.resource(Items).of(stack)).tool is None or not item.tool.uses:
        return
    if stack.wear + 1 < item.tool.uses:
        slots[slot] = stack.with_wear(stack.wear + 1)
    else:
        slots[slot] = stack.with_count(stack.count - 1)
        play(world, "tool_break", world.get(player, Transform).position)
        tell(world, player, f"Your {item.title.lower()} has worn out.")
