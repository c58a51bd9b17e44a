"""The built-in commands that need no blocks. Their docstrings are their help."""

import re
from typing import Annotated

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.teleport import teleport
from ecsworld.components import Body, Transform
from ecsworld.console.table import CommandTable
from ecsworld.core.daytime import Daytime, parse_time
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Vec3
from ecsworld.player.local import local_component

TIMES = {"dawn": 6.0, "day": 9.5, "noon": 12.0, "sunset": 17.75, "dusk": 18.5, "night": 21.0, "midnight": 0.0}
MIN_Y, MAX_Y = -128, 4096


def show_help(world: World, command: Annotated[str, lambda world: world.resource(CommandTable).names()] = "") -> str:
    """Lists the commands, or explains one."""
    table, name = world.resource(CommandTable), command.lstrip("/")
    if name:
        return "\n".join(filter(None, [" ".join(table.usage(name)), *table[name].signature.paragraphs]))
    return "\n".join(f"/{name}\t{table[name].signature.paragraphs[0]}".rstrip() for name in table.names())


def time(world: World, when: Annotated[str, lambda world: TIMES] = "") -> str:
    """Shows or sets the time of day.

    Give HH:MM, an hour, or one of dawn, day, noon, sunset, dusk, night and midnight.
    """
    daytime, text = world.resource(Daytime), when.casefold().removeprefix("set ").strip()
    if text:
        try:
            daytime.hours = TIMES[text] if text in TIMES else parse_time(re.sub(r"^\d+$", r"\g<0>:00", text))
        except BadValueError:
            raise BadValueError(
                f"A time is from 00:00 to 24:00, or a word such as noon, not {when!r}.{did_you_mean(text, TIMES)}"
            ) from None
    return f"It is {daytime}."


def tp(world: World, to: Vec3) -> str:
    """Moves you to a position, or to the nearest room if there are blocks there.

    ~ is where you are, so /tp ~ ~20 ~ goes up by 20 blocks.
    """
    if not MIN_Y <= to.y <= MAX_Y:
        raise BadValueError(f"You can go from y = {MIN_Y} to y = {MAX_Y}, so y = {to.y:g} is out of range.")
    transform, body = local_component(world, Transform), local_component(world, Body)
    if transform is None or body is None:
        raise BadValueError("This world has no player to move.")
    if (solids := world.try_resource(Solids)) is not None:
        to = solids.free_place(to, body.width, body.height)
    teleport(transform, body, to)
    return "You are at {:.1f}, {:.1f}, {:.1f}.".format(*to)
