"""Chooses a block's state when a player places it."""

from collections.abc import Callable
from typing import NamedTuple

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.block_types.shapes import COMPASS, ORIENTATIONS, SHAPES
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import ALL_FACES

WAYS: dict[str, Cell] = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}
_NAMES = {way: name for name, way in WAYS.items()}


class Click(NamedTuple):
    normal: Cell
    """Of the face that was clicked."""
    point: tuple[float, float, float]
    """Where, from the corner of the new block's cell."""
    yaw: float
    state_at: Callable[[Cell], BlockState]
    """By the offset from the new block's cell."""


def compass(yaw: float) -> str:
    return COMPASS[round(-yaw / 90) % 4]


def properties_when_placed(block: BlockType, click: Click) -> dict[str, str]:
    (x, y, z), wall = click.normal, _NAMES.get(click.normal)
    facing = compass(click.yaw)
    if block.orientation == "mounted":
        facing = wall or "up"
    elif block.orientation == "front":
        facing = compass(click.yaw + 180)
    elif block.shape in ("ladder", "sign", "trapdoor"):
        facing = wall or compass(click.yaw + 180)
    chosen = {
        "axis": "x" if x else "z" if z else "y",
        "half": "top" if y <= 0 and click.point[1] > 0.5 else "bottom",
        "facing": facing,
        "wall": "true" if wall else "false",
    }
    if block.shape == "door":
        chosen |= {"half": "lower", "hinge": _hinge(facing, click)}
    elif block.shape == "lantern":
        hangs = y < 0 or (y == 0 and not can_hold(click.state_at((0, -1, 0)), (0, -1, 0)))
        chosen["hanging"] = "true" if hangs else "false"
    elif block.shape == "slab" and click.state_at((0, 0, 0)).type is block:
        chosen["half"] = "double"
    return {
        key: chosen[key] for key in (*ORIENTATIONS[block.orientation], *SHAPES[block.shape].options) if key in chosen
    }


def is_half_of(state: BlockState, block: BlockType) -> bool:
    """Whether it is a single slab, which a second of that block would make whole."""
    return state.type is block and block.shape == "slab" and state.properties["half"] != "double"


def can_hold(state: BlockState, towards: Cell) -> bool:
    """Whether a block that has this one in that direction would touch it, and not float."""
    middle = [0.5 - 0.5 * way for way in towards]
    return state.solid and any(all(box[n] <= middle[n] <= box[n + 3] for n in range(3)) for box in state.outline)


def free_edge(door: BlockState) -> Cell:
    """The way from a door's hinge to its other edge, where the second of a pair stands."""
    x, _, z = WAYS[door.properties["facing"]]
    return (-z, 0, x) if door.properties["hinge"] == "left" else (z, 0, -x)


def _hinge(facing: str, click: Click) -> str:
    """Away from a door that it pairs with; or else at the wall; or else on the side that was clicked."""
    x, _, z = WAYS[facing]
    sides = {"left": (z, -x), "right": (-z, x)}
    walls = {}
    for side, (dx, dz) in sides.items():
        beside = click.state_at((dx, 0, dz))
        if beside.type.shape == "door" and (beside.properties["facing"], beside.properties["hinge"]) == (facing, side):
            return "right" if side == "left" else "left"
        walls[side] = sum(click.state_at((dx, dy, dz)).covered == ALL_FACES for dy in (0, 1))
    if walls["left"] != walls["right"]:
        return "left" if walls["left"] > walls["right"] else "right"
    return "right" if (click.point[0] - 0.5) * -z + (click.point[2] - 0.5) * x > 0.1 else "left"
