"""The types that a command's parameter may have: how each is parsed, and what Tab suggests."""

import enum
import math
import re
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.block_names import block_text
from ecsworld.components import Transform
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Cell, Vec3, to_cell, to_position
from ecsworld.player.local import aimed_block, local_component

Suggest: TypeAlias = Callable[[World, Sequence[str]], Iterable[str]]
"""Takes a parameter's words so far. The last is still being typed."""

_MAX_NUMBER = 10**15
_YES_NO = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}
_LAST_PROPERTY = re.compile(r"([^\[]*)\[((?:[^\]]*,)?\s*)[^,\]]*")


@dataclass(frozen=True, slots=True)
class ArgumentType:
    read: Callable[[World, Sequence[str]], object]
    suggest: Suggest = lambda world, words: ()
    words: int = 1
    is_text: bool = False
    """As the last parameter, it takes the rest of the line."""
    is_list: bool = False
    """Its word goes on after a comma, and suggestions are for the last entry."""
    flag: str = ""
    """The letter of a switch such as -a, which may stand anywhere in the line."""
    usage: str = ""
    """Shown in place of the parameter's name, for a `*parameter` whose words may come in any order."""


def argument_type(annotation: Any) -> ArgumentType:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        own = [each for each in arguments[1:] if isinstance(each, ArgumentType)]
        base = own[0] if own else argument_type(arguments[0])
        for metadata in arguments[1:]:
            base = _with_metadata(base, metadata)
        return base
    if origin in (Union, types.UnionType) and len(arguments) == 2 and types.NoneType in arguments:
        return argument_type(next(argument for argument in arguments if argument is not types.NoneType))
    if origin is Literal:
        return _choice({str(value): value for value in arguments})
    if isinstance(annotation, type) and issubclass(annotation, enum.Enum):
        return _choice({name.lower(): member for name, member in annotation.__members__.items()})
    for known, base in _BASIC_TYPES:
        if annotation == known:
            return base
    raise BadValueError(
        f"{getattr(annotation, '__name__', annotation)} cannot be typed in a console."
        " Use str, int, float, bool, a Literal, an Enum, Vec3, tuple[int, int, int] or BlockName."
    )


def _with_metadata(base: ArgumentType, metadata: object) -> ArgumentType:
    if isinstance(metadata, ArgumentType):
        return metadata
    if isinstance(metadata, range):
        return replace(base, read=partial(_read_in_range, metadata, base))
    if callable(metadata):
        return replace(base, suggest=lambda world, words: map(str, metadata(world)))
    return base


def _read_in_range(allowed: range, base: ArgumentType, world: World, words: Sequence[str]) -> object:
    value = base.read(world, words)
    if not isinstance(value, int | float) or value != int(value) or int(value) not in allowed:
        steps = f" in steps of {allowed.step}" * (allowed.step != 1)
        raise BadValueError(f"It goes from {allowed.start} to {allowed[-1]}{steps}, so {words[0]} is out of range.")
    return value


def read_number(text: str) -> float:
    try:
        value = float(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise BadValueError(f"{text!r} is not a number.")
    if abs(value) > _MAX_NUMBER:
        raise BadValueError(f"{text} is too large a number.")
    return value


def read_int(world: World, words: Sequence[str]) -> int:
    value = read_number(words[0])
    if not value.is_integer():
        raise BadValueError(f"{words[0]} is not a whole number.")
    return int(value)


def _choice(values: Mapping[str, object], offered: Iterable[str] | None = None) -> ArgumentType:
    names = list(offered or values)

    def read(world: World, words: Sequence[str]) -> object:
        for name in (words[0], *(name for name in values if name.casefold() == words[0].casefold())):
            if name in values:
                return values[name]
        raise BadValueError(f"It is one of {', '.join(names)}, not {words[0]!r}.{did_you_mean(words[0], names)}")

    return ArgumentType(read, lambda world, words: names)


def _read_position(world: World, words: Sequence[str]) -> Vec3:
    feet = Vec3()
    if any(word.startswith("~") for word in words):
        if (transform := local_component(world, Transform)) is None:
            raise BadValueError("~ stands for where the player is, and this world has no player.")
        feet = transform.position
    numbers = [
        feet[axis] + read_number(word[1:] or "0") if word.startswith("~") else read_number(word)
        for axis, word in enumerate(words)
    ]
    return to_position(numbers)


def _suggest_position(world: World, words: Sequence[str]) -> list[str]:
    """The block in the crosshair is offered too, since corners are hard to count out."""
    hit, given = aimed_block(world), len(words) - 1
    aimed = [] if hit is None else [" ".join(map(str, hit.position[given:]))]
    return [*aimed, " ".join("~" * (3 - given))]


def _read_block(world: World, words: Sequence[str]) -> str:
    return block_text(world.resource(BlockIds), words[0])


def suggest_blocks(world: World, words: Sequence[str]) -> list[str]:
    blocks = world.try_resource(BlockIds)
    if blocks is None:
        return []
    if (match := _LAST_PROPERTY.fullmatch(words[0])) is None:
        return sorted(blocks)
    try:
        options = blocks.states[blocks[match[1]]].type.options
    except BadValueError:
        return []
    left = {key: values for key, values in options.items() if f"{key}=" not in match[2]}
    return [f"{match[1]}[{match[2]}{key}={value}]" for key, values in left.items() for value in values]


BlockName: TypeAlias = Annotated[str, ArgumentType(_read_block, suggest_blocks)]
"""As a command's parameter: a block that exists, by its full name, with its state if one was typed."""

_BASIC_TYPES: tuple[tuple[object, ArgumentType], ...] = (
    (str, ArgumentType(lambda world, words: words[0], is_text=True)),
    (int, ArgumentType(read_int)),
    (float, ArgumentType(lambda world, words: read_number(words[0]))),
    (bool, _choice(_YES_NO, ("on", "off"))),
    (Vec3, ArgumentType(_read_position, _suggest_position, 3)),
    (Cell, ArgumentType(lambda world, words: to_cell(_read_position(world, words)), _suggest_position, 3)),
)
