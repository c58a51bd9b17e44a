"""How long a block takes to dig, and what it gives."""

from random import Random

from ecsworld import BlockInfo, Blocks, Cell, Drops, Items, Stack, Time, Tool, Vec3, World
from ecsworld.survival.definitions import built_in_loot
from ecsworld.survival.tables import plain, table

WEAK_TOOL_PENALTY = 2.0
"""How many times longer it takes when the block will give nothing."""


def dig_seconds(block: BlockInfo, tool: Tool | None) -> float:
    seconds = _hardness(block) / (_speed(block, tool) or 1)
    return seconds if gives_drops(block, tool) else seconds * WEAK_TOOL_PENALTY


def gives_drops(block: BlockInfo, tool: Tool | None) -> bool:
    return block.tool_level <= (tool.level if tool is not None and _speed(block, tool) else 0)


def weakest_tool_for(items: Items, block: BlockInfo) -> str | None:
    """The title of the tool of the lowest level that gets its drops."""
    tools = [
        (it.tool.level, it.title) for it in map(items.__getitem__, items) if it.tool and gives_drops(block, it.tool)
    ]
    return min(tools)[1] if tools else None


def harvest(world: World, position: Cell, block: str, state: str) -> list[Stack]:
    """What a block in that state gives besides its usual drops, as a ripe crop does."""
    items, properties = world.resource(Items), properties_of(world, state).items()
    tables = [
        it for it in table("digging")["harvests"] if it["block"] == plain(block) and it["state"].items() <= properties
    ]
    return [stack for it in tables for stack in items.roll(built_in_loot(items, it["drops"]), dice(world, position))]


def drop_block(world: World, position: Cell, block: str, state: str) -> None:
    info = world.resource(Blocks)[block]
    loot = {info.name: 1} if info.drops is None else info.drops
    # Each half of a double slab was an item.
    halves = 2 if info.shape == "slab" and properties_of(world, state)["half"] == "double" else 1
    stacks = world.resource(Items).roll(loot, dice(world, position)) * halves
    drop_at(world, position, stacks + harvest(world, position, block, state))


def drop_at(world: World, position: Cell, stacks: list[Stack]) -> None:
    for stack in stacks:
        world.resource(Drops).drop(stack, Vec3(*position) + Vec3(0.5, 0.3, 0.5))


def properties_of(world: World, state: str) -> dict[str, str]:
    """Of a block's name with its state, which leaves the defaults out."""
    name, _, given = state.removesuffix("]").partition("[")
    defaults = {key: values[0] for key, values in world.resource(Blocks)[name].states.items()}
    return defaults | dict(pair.partition("=")[::2] for pair in given.split(",") if pair)


def dice(world: World, position: Cell) -> Random:
    """Seeded by the place and the time, so that a test repeats."""
    return Random(f"{position} {world.resource(Time).step}")


def _hardness(block: BlockInfo) -> float:
    if block.hardness is not None:
        return block.hardness
    by_material = table("digging")["hardness"]
    return min((by_material[group] for group in block.groups & by_material.keys()), default=1.0) if block.solid else 0.0


def _speed(block: BlockInfo, tool: Tool | None) -> float:
    """0 if it is not a tool for that block."""
    return 0.0 if tool is None else max((tool.speeds.get(f"#{group}", 0.0) for group in block.groups), default=0.0)
