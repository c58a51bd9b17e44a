"""The built-in commands that choose the selection. Their docstrings are their help."""

from typing import Annotated

from ecsworld.build_tools import selecting
from ecsworld.build_tools.tools import BuildTools
from ecsworld.components import Transform
from ecsworld.components.build_tools import BlockSelection
from ecsworld.console.building_arguments import AmountAndDirection, SortedWords, builder, loose_words
from ecsworld.console.commands import spelled
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, to_cell
from ecsworld.player.local import aimed_block
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import HEIGHT

_Expansion = Annotated[str, loose_words("<amount> [behind] [direction]", (*selecting.DIRECTIONS, "vert"))]


def feet_of(world: World) -> Cell:
    return to_cell(world.get(builder(world), Transform).position)


@spelled("select", "sel")
def select(world: World, from_: Cell | None = None, to: Cell | None = None) -> str:
    """Selects the box that the building commands work on.

    Both corners are included. With no corners, it clears the selection.
    """
    if from_ is None:
        return deselect(world)
    if to is None:
        raise BadValueError("A box has two corners: /select X Y Z X Y Z. /pos1 and /pos2 set one each.")
    return selecting.select(world, builder(world), from_, to)


@spelled("deselect", "desel", listed=False)
def deselect(world: World) -> str:
    """Clears the selection."""
    world.remove(builder(world), BlockSelection)
    return "Nothing is selected now."


def pos1(world: World, at: Cell | None = None) -> str:
    """Puts the selection's first corner at your feet, or at a position."""
    return world.resource(BuildTools).select_corner(builder(world), 0, at or feet_of(world))


def pos2(world: World, at: Cell | None = None) -> str:
    """Puts the selection's second corner at your feet, or at a position."""
    return world.resource(BuildTools).select_corner(builder(world), 1, at or feet_of(world))


@spelled("hpos1", listed=False)
def hpos1(world: World) -> str:
    """Puts the selection's first corner at the block that you aim at."""
    return pos1(world, _aimed(world))


@spelled("hpos2", listed=False)
def hpos2(world: World) -> str:
    """Puts the selection's second corner at the block that you aim at."""
    return pos2(world, _aimed(world))


def size(world: World) -> str:
    """Shows how large the selection is, and where."""
    box = selecting.selected_box(world, builder(world))
    return "The selection is {}, from {}, {}, {} to {}, {}, {}.".format(selecting.size_text(box), *box.low, *box.high)


def expand(world: World, *words: _Expansion) -> str:
    """Makes the selection larger, the way that you look or in a direction.

    A second amount goes the opposite way, and a negative one makes it smaller. /expand vert takes the whole height.
    """
    if [word.casefold() for word in words] == ["vert"]:
        words = str(HEIGHT), str(HEIGHT), "up"
    given = _with_amount(world, words, numbers=2)
    way, answer = given.direction(world), ""
    for amount, sign in zip(given.numbers, (1, -1), strict=False):
        answer = selecting.expand_selection(world, builder(world), plus((0, 0, 0), way, sign), amount)
    return answer


@spelled("contract", listed=False)
def contract(world: World, *words: AmountAndDirection) -> str:
    """Makes the selection smaller, by moving its far side in a direction."""
    given = _with_amount(world, words)
    behind = plus((0, 0, 0), given.direction(world), -1)
    return selecting.expand_selection(world, builder(world), behind, -given.numbers[0])


def shift(world: World, *words: AmountAndDirection) -> str:
    """Moves the selection, but not its blocks."""
    given = _with_amount(world, words)
    return selecting.shift_selection(world, builder(world), plus((0, 0, 0), given.direction(world), given.numbers[0]))


def _with_amount(world: World, words: tuple[str, ...], numbers: int = 1) -> SortedWords:
    if not (given := SortedWords.of(world, words, numbers)).numbers:
        raise BadValueError("Say by how many blocks, as in 5, or 5 up.")
    return given


def _aimed(world: World) -> Cell:
    if (hit := aimed_block(world)) is None:
        raise BadValueError("You are aiming at no block.")
    return hit.position


COMMANDS = select, deselect, pos1, pos2, hpos1, hpos2, size, expand, contract, shift
