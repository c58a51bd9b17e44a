"""The types of the building commands' parameters. Where WorldEdit's users may leave a word out, any order does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.limits import MAX_SIDE
from ecsworld.build_tools.patterns import BlockMask, Mix, last_name_at
from ecsworld.build_tools.selecting import DIRECTIONS, direction_named, direction_of
from ecsworld.console.argument_types import ArgumentType, read_int, read_number, suggest_blocks
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell
from ecsworld.player.local import local_player

_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?[\d.]+")


def builder(world: World) -> Entity:
    if (player := local_player(world)) is None:
        raise BadValueError("This world has no player, so there is no selection and no clipboard.")
    return player


def mix_of(world: World, text: str) -> Mix:
    return Mix.parse(world.resource(BlockIds), text)


def mask_of(world: World, text: str) -> BlockMask:
    return BlockMask.parse(world.resource(BlockIds), text)


def flag(letter: str) -> ArgumentType:
    return ArgumentType(lambda world, words: True, flag=letter)


def loose_words(usage: str, offered: Iterable[str] = (), blocks: bool = False) -> ArgumentType:
    """For a `*parameter` whose words the command sorts out itself."""

    def suggest(world: World, words: Sequence[str]) -> list[str]:
        return [*offered, *(_suggest_entry(world, words) if blocks else ())]

    return ArgumentType(lambda world, words: words[0], suggest, is_list=blocks, usage=usage)


@dataclass(frozen=True, slots=True)
class SortedWords:
    numbers: list[int]
    directions: list[str]
    others: list[str]

    @staticmethod
    def of(world: World, words: Sequence[str], numbers: int = 1, directions: int = 1, others: int = 0) -> "SortedWords":
        """The counts are the most of each kind."""
        found = SortedWords([], [], [])
        for word in words:
            if _NUMBER.fullmatch(word) and len(found.numbers) < numbers:
                found.numbers.append(read_int(world, [word]))
            elif direction_named(word) and len(found.directions) < directions:
                found.directions.append(word)
            elif len(found.others) < others and not _NUMBER.fullmatch(word):
                found.others.append(word)
            else:
                if len(found.directions) < directions and not _NUMBER.fullmatch(word):
                    direction_of(world, builder(world), word)  # It says what a direction is.
                raise BadValueError(f"{word!r} is more than it takes.")
        return found

    def number(self, default: int) -> int:
        return self.numbers[0] if self.numbers else default

    def direction(self, world: World) -> Cell:
        return direction_of(world, builder(world), self.directions[0] if self.directions else "me")


def _suggest_entry(world: World, words: Sequence[str]) -> list[str]:
    return suggest_blocks(world, [words[0][last_name_at(words[0]) :]])


def _read_radii(world: World, words: Sequence[str]) -> tuple[float, ...]:
    radii = tuple(read_number(word.strip()) for word in words[0].split(","))
    if not all(0 <= radius < MAX_SIDE / 2 for radius in radii):
        raise BadValueError(f"It goes from 0 to {MAX_SIDE // 2 - 1}, so {words[0]} is out of range.")
    return radii


BlockMix: TypeAlias = Annotated[
    str, ArgumentType(lambda world, words: mix_of(world, words[0]).text, _suggest_entry, is_list=True)
]
"""A block, or a mix such as 70%stone,30%gravel."""
Radii: TypeAlias = Annotated[tuple[float, ...], ArgumentType(_read_radii, is_list=True)]
"""One radius, or one for each axis with commas between."""
AmountAndDirection: TypeAlias = Annotated[str, loose_words("<amount> [direction]", DIRECTIONS)]
SkipAir: TypeAlias = Annotated[bool, flag("a")]
ShiftSelection: TypeAlias = Annotated[bool, flag("s")]
Hollow: TypeAlias = Annotated[bool, flag("h")]
