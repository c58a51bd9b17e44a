"""The built-in commands that copy and move blocks. Their docstrings are their help."""

from typing import Annotated

from ecsworld.build_tools.selecting import DIRECTIONS, direction_of, selected_box, shift_selection
from ecsworld.build_tools.tools import BuildTools, stride
from ecsworld.components.build_tools import PasteTarget
from ecsworld.console.building_arguments import (
    BlockMix,
    ShiftSelection,
    SkipAir,
    SortedWords,
    builder,
    loose_words,
    mix_of,
)
from ecsworld.console.selection_commands import feet_of
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell
from ecsworld.voxel.cells import plus

_StackWords = Annotated[str, loose_words("[count] [direction]", DIRECTIONS)]
_MoveWords = Annotated[str, loose_words("[distance] [direction] [leave]", DIRECTIONS, blocks=True)]


def copy(world: World) -> str:
    """Copies the selection to your clipboard."""
    return world.resource(BuildTools).copy(builder(world))


def cut(world: World, leave: BlockMix = "air") -> str:
    """Copies the selection to your clipboard, and clears it."""
    return world.resource(BuildTools).cut(builder(world), mix_of(world, leave))


def rotate(world: World, degrees: Annotated[int, lambda world: (90, 180, 270, -90)] = 90) -> str:
    """Turns the clipboard, clockwise from above."""
    if degrees % 90:
        raise BadValueError(f"Blocks turn in steps of 90 degrees, so not by {degrees}.")
    return world.resource(BuildTools).rotate(builder(world), degrees // 90)


def flip(world: World, axis: Annotated[str, lambda world: ("x", "y", "z", *DIRECTIONS)] = "me") -> str:
    """Mirrors the clipboard.

    x swaps east and west, y top and bottom, and z north and south. A direction does too. With none, near and far swap.
    """
    way = direction_of(world, player := builder(world), axis)
    return world.resource(BuildTools).flip(player, "x" if way[0] else "y" if way[1] else "z")


def paste(world: World, at: Cell | None = None, *, skip_air: SkipAir = False) -> str:
    """Pastes the clipboard, with its low corner at a position.

    With none, it goes where its ghost is, or else at your feet. -a leaves out its air.
    """
    ghost = world.try_get(player := builder(world), PasteTarget)
    return world.resource(BuildTools).paste(player, at or (ghost.low if ghost else feet_of(world)), skip_air)


def stack(world: World, *words: _StackWords, skip_air: SkipAir = False, shift: ShiftSelection = False) -> str:
    """Repeats the selection, the way that you look or in a direction.

    -a leaves out its air, and -s selects the last copy.
    """
    given, player = SortedWords.of(world, words), builder(world)
    if not (count := given.number(1)):
        raise BadValueError("Stack at least one copy.")
    way, box = given.direction(world), selected_box(world, player)
    answer = world.resource(BuildTools).stack(player, abs(count), plus((0, 0, 0), way, count // abs(count)), skip_air)
    if shift:
        shift_selection(world, player, plus((0, 0, 0), stride(box, way), count))
    return answer


def move(world: World, *words: _MoveWords, skip_air: SkipAir = False, shift: ShiftSelection = False) -> str:
    """Moves the selected blocks, the way that you look or in a direction.

    They leave air behind, unless you name a block. -a leaves out their air, and -s takes the selection along.
    """
    given, player = SortedWords.of(world, words, others=1), builder(world)
    if not (distance := given.number(1)):
        raise BadValueError("Move them by at least one block.")
    if given.others and not given.directions:
        _require_block_or_direction(world, given.others[0])
    offset, leave = plus((0, 0, 0), given.direction(world), distance), given.others[0] if given.others else "air"
    answer = world.resource(BuildTools).move(player, offset, mix_of(world, leave), skip_air)
    if shift:
        shift_selection(world, player, offset)
    return answer


def _require_block_or_direction(world: World, word: str) -> None:
    """A word that is neither is more likely a direction that was mistyped."""
    try:
        mix_of(world, word)
    except BadValueError:
        direction_of(world, builder(world), word)


COMMANDS = copy, cut, rotate, flip, paste, stack, move
