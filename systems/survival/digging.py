"""Digging takes time, wears the tool, and drops things."""

from ecsworld import BlockBroken, BlockDislodged, Blocks, DigStarted, Items, World
from ecsworld.survival.belongings import wear_held_tool
from ecsworld.survival.components import Exertion
from ecsworld.survival.harvest import dig_seconds, drop_block, gives_drops, weakest_tool_for
from ecsworld.survival.modes import in_survival
from ecsworld.survival.players import held_tool, tell


def time_the_dig(world: World, event: DigStarted) -> None:
    if (exertion := world.try_get(event.by, Exertion)) is None:
        return
    block, tool = world.resource(Blocks)[event.block], held_tool(world, event.by)
    event.seconds = dig_seconds(block, tool)
    if not gives_drops(block, tool) and exertion.warned_of != block.name:
        needed = weakest_tool_for(world.resource(Items), block) or "better tool"
        tell(world, event.by, f"This gives nothing without {'an' if needed[0] in 'AEIOU' else 'a'} {needed.lower()}.")
    exertion.digging, exertion.warned_of = event.position, block.name


def drop_broken(world: World, event: BlockBroken) -> None:
    if event.by is None or (exertion := world.try_get(event.by, Exertion)) is None:
        return
    # The others are those that it held up.
    block, was_dug = world.resource(Blocks)[event.block], event.position == exertion.digging
    if not was_dug or gives_drops(block, held_tool(world, event.by)):
        drop_block(world, event.position, event.block, event.state)
    if was_dug and dig_seconds(block, None) > 0:
        wear_held_tool(world, event.by)


def drop_dislodged(world: World, event: BlockDislodged) -> None:
    if in_survival(world):
        drop_block(world, event.position, event.block, event.state)
