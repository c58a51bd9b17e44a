"""The built-in commands that need no blocks. Their docstrings are their help."""

import re
from typing import Annotated

from ecsworld.blocks.solids import Solids
from ecsworld.bodies.teleport import teleport
from ecsworld.components import Body, Parent, Player, Transform
from ecsworld.components.home import Home
from ecsworld.console.table import CommandTable
from ecsworld.core.daytime import Daytime, parse_time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Vec3
from ecsworld.player.local import local_component, local_player
from ecsworld.player.start import RESCUE_DEPTH, send_home

TIMES = {"dawn": 6.0, "day": 9.5, "noon": 12.0, "sunset": 17.75, "dusk": 18.5, "night": 21.0, "midnight": 0.0}
_TIME_WORDS = (*TIMES, "stop", "start")
MIN_Y, MAX_Y = RESCUE_DEPTH, 4096


def show_help(world: World, command: Annotated[str, lambda world: world.resource(CommandTable).names()] = "") -> str:
    """Lists the commands, or explains one."""
    table, name = world.resource(CommandTable), command.lstrip("/")
    if name:
        return "\n".join(filter(None, [" ".join(table.usage(name)), *table[name].signature.paragraphs]))
    return "\n".join(f"/{name}\t{table[name].signature.paragraphs[0]}".rstrip() for name in table.names())


def time(world: World, when: Annotated[str, lambda world: _TIME_WORDS] = "") -> str:
    """Shows, sets, stops or starts the time of day.

    Give HH:MM, an hour, or one of dawn, day, noon, sunset, dusk, night and midnight. stop holds the clock until start.
    """
    daytime, text = world.resource(Daytime), when.casefold().removeprefix("set ").strip()
    if text in ("stop", "start"):
        daytime.stopped = text == "stop"
    elif re.fullmatch(r"set +(2[5-9]|[3-9][0-9]|[1-9][0-9]{2,4})", when.casefold()):
        daytime.hours = (6 + int(text) / 1000) % 24  # Minecraft counts thousandths of an hour from sunrise.
    elif text:
        try:
            daytime.hours = TIMES[text] if text in TIMES else parse_time(re.sub(r"^\d+$", r"\g<0>:00", text))
        except BadValueError:
            hint = did_you_mean(text, _TIME_WORDS)
            raise BadValueError(
                f"A time is from 00:00 to 24:00, or a word such as noon or stop, not {when!r}.{hint}"
            ) from None
    if daytime.stopped:
        return f"It is {daytime}, and time is stopped. /time start lets it run."
    if text == "start" and daytime.day_length <= 0:
        return f"It is {daytime}, and it stays so: this world's day_length is 0."
    return f"It is {daytime}{', and time runs' * (text == 'start')}."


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


def sethome(world: World) -> str:
    """Makes this place your home.

    /home brings you back to it, and so does falling out of the world.
    """
    entity = _walking_player(world)
    player, feet = world.get(entity, Player), world.get(entity, Transform).position
    if feet.y < MIN_Y:
        raise BadValueError(f"A home cannot be below y = {MIN_Y}, where players fall out of the world.")
    world.add(entity, Home(feet, yaw=player.yaw, pitch=player.pitch))
    return "Your home is now at {:.1f}, {:.1f}, {:.1f}.".format(*feet)


def home(world: World) -> str:
    """Takes you home.

    /sethome or a bed says where that is. Until then it is where the world starts.
    """
    send_home(world, entity := _walking_player(world))
    if world.try_get(entity, Home) is None:
        return "You are at the world's start. /sethome or a bed gives you a home."
    return "You are home."


def _walking_player(world: World) -> Entity:
    if (entity := local_player(world)) is None or world.try_get(entity, Body) is None:
        raise BadValueError("This world has no player to move.")
    if world.try_get(entity, Parent) is not None:
        raise BadValueError("You are attached to something. Get off it first.")
    return entity
