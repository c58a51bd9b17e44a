"""A player's selection, and the directions that commands take."""

import math

from ecsworld.build_tools.limits import require_in_world
from ecsworld.components import Player
from ecsworld.components.build_tools import BlockSelection
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.history.boxes import BlockBox
from ecsworld.history.history import block_count_text
from ecsworld.maths import Cell
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import HEIGHT

_FIXED: dict[str, Cell] = {**WAYS, "up": (0, 1, 0), "down": (0, -1, 0)}
_QUARTER_TURNS = {"forward": 0, "right": 1, "back": 2, "left": 3}
DIRECTIONS = (*_FIXED, "me", *_QUARTER_TURNS)
_SPELLINGS = {name[0]: name for name in DIRECTIONS} | {"forwards": "forward", "backward": "back", "backwards": "back"}
_SPELLINGS |= {"x": "east", "y": "up", "z": "south", "+x": "east", "+y": "up", "+z": "south"}
_SPELLINGS |= {"-x": "west", "-y": "down", "-z": "north"}
_STEEP = 67.5
"""Degrees. As in WorldEdit, a look that is steeper than this is up or down."""


def direction_named(word: str) -> str | None:
    name = _SPELLINGS.get(word.casefold(), word.casefold())
    return name if name in DIRECTIONS else None


def direction_of(world: World, player: Entity, word: str) -> Cell:
    """`me` is the way that the player looks."""
    if (name := direction_named(word)) is None:
        hint = did_you_mean(word, DIRECTIONS)
        raise BadValueError(f"A direction is one of {', '.join(DIRECTIONS)}, not {word!r}.{hint}")
    if name in _FIXED:
        return _FIXED[name]
    look = world.get(player, Player)
    if name == "me" and abs(look.pitch) > _STEEP:
        return _FIXED["up" if look.pitch > 0 else "down"]
    return [*_FIXED.values()][(math.floor(0.5 - look.yaw / 90) + _QUARTER_TURNS.get(name, 0)) % 4]


def corners_of(world: World, player: Entity) -> tuple[Cell, Cell]:
    selection = world.try_get(player, BlockSelection) or BlockSelection()
    if selection.first is None and selection.second is None:
        raise BadValueError("Nothing is selected. Use /wand, /select X Y Z X Y Z, or /pos1 and /pos2.")
    if selection.first is None or selection.second is None:
        missing = "first corner, with /pos1" if selection.first is None else "second corner, with /pos2"
        raise BadValueError(f"Only one corner is selected. Set the {missing} or the wand.")
    return selection.first, selection.second


def selected_box(world: World, player: Entity) -> BlockBox:
    return BlockBox.between(*corners_of(world, player))


def select(world: World, player: Entity, first: Cell, second: Cell) -> str:
    require_in_world(box := BlockBox.between(first, second))
    world.add(player, BlockSelection(first, second))
    return f"Selected {size_text(box)}."


def shift_selection(world: World, player: Entity, offset: Cell) -> str:
    first, second = corners_of(world, player)
    return select(world, player, plus(first, offset), plus(second, offset))


def expand_selection(world: World, player: Entity, way: Cell, amount: int) -> str:
    """Moves the face that looks that way outwards, as far as the world's height allows."""
    corners = list(corners_of(world, player))
    along = [sum(map(int.__mul__, corner, way)) for corner in corners]
    outer = int(along[1] >= along[0])
    x, y, z = plus(corners[outer], way, max(amount, -abs(along[1] - along[0])))
    corners[outer] = x, min(max(y, 0), HEIGHT - 1), z
    return select(world, player, *corners)


def size_text(box: BlockBox) -> str:
    return "{:,} x {:,} x {:,}, which is {}".format(*box.size, block_count_text(box.volume))
