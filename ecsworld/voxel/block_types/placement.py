"""Chooses a block's orientation when a player places it."""

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.definitions import COMPASS, ORIENTATIONS

_DIRECTIONS = {(0, 0, -1): "north", (1, 0, 0): "east", (0, 0, 1): "south", (-1, 0, 0): "west"}


def compass(yaw: float) -> str:
    return COMPASS[round(-yaw / 90) % 4]


def properties_when_placed(orientation: str, normal: Cell, height: float, yaw: float) -> dict[str, str]:
    """normal is that of the face clicked, and height how far up the new block's cell the click was."""
    chosen = {
        "axis": "x" if normal[0] else "z" if normal[2] else "y",
        "half": "top" if height > 0.5 else "bottom",
        "facing": _DIRECTIONS.get(normal, "up") if orientation == "mounted" else compass(yaw),
    }
    return {key: chosen[key] for key in ORIENTATIONS[orientation]}
