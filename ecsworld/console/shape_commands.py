"""The built-in commands that fill the selection, or a round shape. Their docstrings are their help."""

from typing import Annotated

from ecsworld.build_tools import shapes
from ecsworld.build_tools.limits import MAX_THICKNESS
from ecsworld.build_tools.painting import hollow_out, paint
from ecsworld.build_tools.selecting import corners_of, selected_box
from ecsworld.console.building_arguments import (
    BlockMix,
    Hollow,
    Radii,
    SortedWords,
    builder,
    loose_words,
    mask_of,
    mix_of,
)
from ecsworld.console.commands import spelled
from ecsworld.console.selection_commands import feet_of
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Cell

_FromAndTo = Annotated[str, loose_words("[from] <to>", blocks=True)]
_ThicknessAndBlock = Annotated[str, loose_words("[thickness] [block]", blocks=True)]


def _selection(world: World) -> BlockBox:
    return selected_box(world, builder(world))


@spelled("set")
def set_blocks(world: World, block: BlockMix) -> str:
    """Fills the selection with a block, or a mix such as 70%stone,30%gravel."""
    return paint(world, shapes.cuboid(_selection(world)), mix_of(world, block))


@spelled("replace", "re", "rep")
def replace(world: World, *blocks: _FromAndTo) -> str:
    """Replaces some blocks in the selection with others.

    With one block, all but air becomes that. The first may be a list such as stone,dirt, or !stone for all others.
    """
    if not 1 <= len(blocks) <= 2:
        raise BadValueError("Give the blocks to replace, and then what takes their place: /replace stone,dirt bricks.")
    only = mask_of(world, blocks[0] if len(blocks) == 2 else "!air")
    return paint(world, shapes.cuboid(_selection(world)), mix_of(world, blocks[-1]), only=only)


def walls(world: World, block: BlockMix) -> str:
    """Builds the four sides of the selection."""
    return paint(world, shapes.walls(_selection(world)), mix_of(world, block))


@spelled("faces", "outline", listed=False)
def faces(world: World, block: BlockMix) -> str:
    """Builds the four sides of the selection, and its floor and roof."""
    return paint(world, shapes.walls(_selection(world), with_floor_and_roof=True), mix_of(world, block))


def hollow(world: World, *words: _ThicknessAndBlock) -> str:
    """Hollows out what is in the selection.

    It leaves a shell, 1 block thick unless you say. A block after the thickness fills the inside. With only a block,
    the selection becomes a hollow box of that.
    """
    given, shape = SortedWords.of(world, words, directions=0, others=1), shapes.cuboid(_selection(world))
    mix, thickness = mix_of(world, given.others[0] if given.others else "air"), given.number(1)
    if given.others and not given.numbers:
        return paint(world, shape, mix, clear_inside=True)
    if not 0 <= thickness <= MAX_THICKNESS:
        raise BadValueError(f"The thickness goes from 1 to {MAX_THICKNESS}, so {thickness} is out of range.")
    return hollow_out(world, shape, max(thickness, 1), mix)


def line(world: World, block: BlockMix, radius: Annotated[int, range(MAX_THICKNESS + 1)] = 0) -> str:
    """Draws a line from the selection's first corner to its second."""
    return paint(world, shapes.line(*corners_of(world, builder(world)), radius), mix_of(world, block))


def sphere(world: World, block: BlockMix, radius: Radii, at: Cell | None = None, *, hollow: Hollow = False) -> str:
    """Makes a ball around your feet, or a position.

    -h makes it hollow, as /hsphere does. Three radii, as in 8,3,8, make it flatter or longer.
    """
    return paint(world, shapes.sphere(at or feet_of(world), _for_axes(radius, 3), hollow), mix_of(world, block))


@spelled("hsphere", listed=False)
def hsphere(world: World, block: BlockMix, radius: Radii, at: Cell | None = None) -> str:
    """Makes a hollow ball around your feet, or a position."""
    return sphere(world, block, radius, at, hollow=True)


@spelled("cylinder", "cyl")
def cylinder(
    world: World, block: BlockMix, radius: Radii, height: int = 1, at: Cell | None = None, *, hollow: Hollow = False
) -> str:
    """Makes an upright cylinder from your feet, or a position.

    -h makes it a tube, as /hcyl does. Two radii, as in 8,3, make it oval. A negative height goes down.
    """
    shape = shapes.cylinder(at or feet_of(world), _for_axes(radius, 2), height, hollow)
    return paint(world, shape, mix_of(world, block))


@spelled("hcyl", "hcylinder", listed=False)
def hcyl(world: World, block: BlockMix, radius: Radii, height: int = 1, at: Cell | None = None) -> str:
    """Makes an upright tube from your feet, or a position."""
    return cylinder(world, block, radius, height, at, hollow=True)


def _for_axes(radii: tuple[float, ...], count: int) -> tuple[float, ...]:
    if len(radii) not in (1, count):
        raise BadValueError(f"Give one radius, or {count} with commas between, not {len(radii)}.")
    return radii * (count // len(radii))


COMMANDS = set_blocks, replace, walls, faces, hollow, line, sphere, hsphere, cylinder, hcyl
