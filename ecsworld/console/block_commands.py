"""The built-in commands about blocks that need no selection. Their docstrings are their help."""

from typing import Annotated

from ecsworld.build_tools import shapes
from ecsworld.build_tools.painting import paint
from ecsworld.console.building_arguments import BlockMix, loose_words, mask_of, mix_of
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.history.history import MAX_STEPS, History
from ecsworld.maths import Cell

_MODES = ("replace", "keep", "hollow", "outline", "destroy")
_FillOptions = Annotated[str, loose_words("[mode] [only]", _MODES, blocks=True)]
_SetOptions = Annotated[str, loose_words("[mode]", ("replace", "keep", "destroy"))]
_Count = Annotated[int, range(1, MAX_STEPS + 1)]


def fill(world: World, from_: Cell, to: Cell, block: BlockMix, *options: _FillOptions) -> str:
    """Fills a box with a block, or a mix.

    Both corners are included. ~ is where you stand, and Tab offers the block that you aim at. With a second block,
    only that one is replaced. keep fills only air, outline only the box's faces, and hollow also clears its inside.

    /fill ~-3 ~-1 ~-3 ~3 ~-1 ~3 70%stone,30%gravel
    """
    words, box = list(options), BlockBox.between(from_, to)
    mode = words.pop(0).casefold() if words and words[0].casefold() in _MODES else "replace"
    only = "air" if mode == "keep" else words.pop(0) if words else None
    if words:
        raise BadValueError(f"{' '.join(words)!r} is more than it takes.")
    shape = shapes.walls(box, with_floor_and_roof=True) if mode == "outline" else shapes.cuboid(box)
    mask = None if only is None else mask_of(world, only)
    return paint(world, shape, mix_of(world, block), only=mask, clear_inside=mode == "hollow")


def setblock(world: World, at: Cell, block: BlockMix, *options: _SetOptions) -> str:
    """Puts one block at a position.

    With keep, only if there is air.
    """
    return fill(world, at, at, block, *options)


def seed(world: World) -> str:
    """Shows this world's seed and terrain."""
    options = world.resource(StartOptions)
    return f"Seed {options.seed}, {options.terrain} terrain."


def undo(world: World, count: _Count = 1) -> str:
    """Takes back your last change to the blocks, or several."""
    return world.resource(History).undo(count)


def redo(world: World, count: _Count = 1) -> str:
    """Does again what was last undone."""
    return world.resource(History).redo(count)
