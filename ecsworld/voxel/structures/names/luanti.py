"""Luanti's nodes as our blocks.

Its axes are kept as they are stored, which mirrors a build, so every turn is worked out from directions and not from
left and right. An unturned node has its back to +z.
"""

import re

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.block_types.placement import WAYS
from ecsworld.voxel.block_types.shapes import COMPASS
from ecsworld.voxel.structures.names.matching import Match, match_name

_WAYS: dict[str, Cell] = {**WAYS, "up": (0, 1, 0), "down": (0, -1, 0)}
_NAMES = {way: name for name, way in _WAYS.items()}
_FACEDIRS = [
    (top, back)
    for top, backs in {
        "up": "south east north west",
        "south": "down east up west",
        "north": "up east down west",
        "east": "south down north up",
        "west": "south up north down",
        "down": "south west north east",
    }.items()
    for back in backs.split()
]
"""By param2, where a node's top and back point."""
_WALLS = ("up", "down", "east", "west", "south", "north", "up", "down")
"""By param2, where the block is that a wallmounted node hangs on."""
_DOOR_PART = re.compile(r"_(?:([abcd])|([bt])_([12]))$")


def from_luanti(name: str, param2: int) -> Match:
    match = match_name("luanti", name)
    return match.with_defaults(_properties(match.block, name, param2))


def _properties(block: BlockType, name: str, param2: int) -> dict[str, str]:
    top, back = _FACEDIRS[param2 % 32 % 24]  # The high bits may hold a colour.
    is_open = name.endswith("_open")
    if block.shape in ("ladder", "sign") or block.orientation == "mounted" or block.name == "vine":
        wall = _WALLS[param2 % 8]
        return {"facing": _opposite(wall), "wall": _flag(wall in COMPASS)}
    if block.shape == "liquid":
        return {"level": "falling" if param2 & 8 else str(max(param2 & 7, 1))} if name.endswith("_flowing") else {}
    if block.shape == "stairs":
        return _stairs(name, top, back)
    if block.shape == "slab":
        if name.endswith(("_top", "_double")):  # VoxeLibre has a node for each.
            return {"half": name.rpartition("_")[2]}
        # One that stands on its edge is part of a wall, in which half a slab would leave a hole.
        return {"half": {"up": "bottom", "down": "top"}.get(top, "double")}
    if block.shape == "door":
        return _door(name, param2)
    if block.shape == "trapdoor":
        board, hinge = (back, _opposite(top)) if is_open else (_opposite(top), back)
        upright, level = (board, hinge) if board in COMPASS else (hinge, board)
        half = "top" if level == "up" else "bottom"
        return {"open": _flag(board in COMPASS), "facing": _opposite(upright), "half": half}
    if block.shape == "pane":
        return dict.fromkeys((_right(top, back), _opposite(_right(top, back))), _flag(name.endswith("_flat")))
    return {
        "axis": "xyz"[[abs(step) for step in _WAYS[top]].index(1)],
        "facing": _opposite(back) if block.orientation == "front" else back,
        "open": _flag(is_open),
        "part": "head" if name.endswith(("_top", "_head")) else "foot",
    }


def _stairs(name: str, top: str, back: str) -> dict[str, str]:
    """Stairs fill the halves of their cell below and behind. A corner is on the side of -x, before it is turned."""
    corner = next((word for word in ("inner", "outer") if word in name.split("_")), None)
    halves = [_opposite(top), back, *([_opposite(_right(top, back))] if corner else [])]
    sides = [way for way in halves if way in COMPASS]
    properties = {"facing": sides[0], "half": "top" if "up" in halves else "bottom"}
    if corner:
        is_left = COMPASS[COMPASS.index(sides[0]) - 1] == sides[1]
        properties["shape"] = f"{corner}_{'left' if is_left else 'right'}"
    return properties


def _door(name: str, param2: int) -> dict[str, str]:
    """_a and _b are the two hinges, and _c and _d the same when open, which turns the node."""
    found = _DOOR_PART.search(name)
    part = "a" if found is None else found[1] or "ab"[int(found[3]) - 1]
    is_upper = name == "doors:hidden" or (found is not None and found[2] == "t")
    return {
        "facing": _FACEDIRS[(param2 + {"c": -1, "d": 1}.get(part, 0)) % 4][1],
        "half": "upper" if is_upper else "lower",
        "hinge": "right" if part in "ac" else "left",
        "open": _flag(part in "cd"),
    }


def _right(top: str, back: str) -> str:
    """Where the node's +x points."""
    (a, b, c), (x, y, z) = _WAYS[top], _WAYS[back]
    return _NAMES[b * z - c * y, c * x - a * z, a * y - b * x]


def _opposite(way: str) -> str:
    x, y, z = _WAYS[way]
    return _NAMES[-x, -y, -z]


def _flag(value: bool) -> str:
    return "true" if value else "false"
