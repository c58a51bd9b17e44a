"""The boxes of each shape, for each of its states. All face north (-z), so west is on their left."""

from collections.abc import Mapping
from typing import TypeAlias

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.boxes import CUBE_BOX, MIRRORED, Box, Extent, Form
from ecsworld.voxel.layout import DOWN, EAST, NORMALS, NORTH, SIZE, SOUTH, UP, WEST

Properties: TypeAlias = Mapping[str, str]

FENCE_HEIGHT = 24
"""To bodies, in sixteenths: more than a player can jump."""
_TOP, _BOTTOM, _SIDE = UP, DOWN, NORTH
"""The numbers of a block's own textures."""


def cube(_: Properties) -> Form:
    return Form((CUBE_BOX,))


def slab(state: Properties) -> Form:
    bottom, top = {"bottom": (0, 8), "top": (8, 16), "double": (0, 16)}[state["half"]]
    return Form((Box((0, bottom, 0), (16, top, 16)),))


def stairs(state: Properties) -> Form:
    base, step = (0, 8) if state["half"] == "bottom" else (8, 0)
    corner, _, side = state["shape"].partition("_")
    x = 0 if side == "left" else 8
    boxes = [Box((0, base, 0), (16, base + 8, 16))]
    boxes.append(Box((x, step, 0), (x + 8, step + 8, 8)) if corner == "outer" else Box((0, step, 0), (16, step + 8, 8)))
    if corner == "inner":
        boxes.append(Box((x, step, 8), (x + 8, step + 8, 16)))
    return Form(tuple(boxes))


def carpet(_: Properties) -> Form:
    return Form((Box((0, 0, 0), (16, 1, 16)),), support=NORMALS[DOWN])


def fence(state: Properties) -> Form:
    sides = [side for side, joined in state.items() if joined == "true"]
    rails = [Box(*_arm(side, 7, 6, bottom, bottom + 3)) for side in sides for bottom in (6, 12)]
    outline = _cross(sides, 6)
    return Form((Box((6, 0, 6), (10, 16, 10)), *rails), outline, _unjumpable(outline))


def wall(state: Properties) -> Form:
    heights = {side: 16 if height == "tall" else 14 for side, height in state.items() if height != "none"}
    is_straight = set(heights) in ({"north", "south"}, {"east", "west"})
    boxes = [Box(*_arm(side, 5, 8 if is_straight else 4, 0, height)) for side, height in heights.items()]
    if not is_straight:
        boxes.insert(0, Box((4, 0, 4), (12, 16, 12)))
    return Form(tuple(boxes), None, _unjumpable(tuple((box.low, box.high) for box in boxes)))


def pane(state: Properties) -> Form:
    boxes = []
    for low, high in _cross([side for side, joined in state.items() if joined == "true"], 7):
        ends, fronts = (_SIDE if high[axis] - low[axis] > 2 else _TOP for axis in (2, 0))
        boxes.append(Box(low, high, (ends, ends, _TOP, _TOP, fronts, fronts)))
    return Form(tuple(boxes))


def gate(state: Properties) -> Form:
    boxes = [Box((x, 5, 7), (x + 2, 16, 9)) for x in (0, 14)]
    outline: tuple[Extent, ...] = (((0, 0, 6), (16, 16, 10)),)
    if state["open"] == "false":
        boxes += [Box((2, 6, 7), (14, 9, 9)), Box((2, 12, 7), (14, 15, 9)), Box((6, 9, 7), (10, 12, 9))]
        return Form(tuple(boxes), outline, _unjumpable(outline))
    for x in (0, 14):
        boxes += [Box((x, 6, 1), (x + 2, 9, 7)), Box((x, 12, 1), (x + 2, 15, 7)), Box((x, 9, 1), (x + 2, 12, 3))]
    # The gap stays in the outline, so that a click where the gate was closes it.
    return Form(tuple(boxes), outline, ())


def door(state: Properties) -> Form:
    is_lower, is_left = state["half"] == "lower", state["hinge"] == "left"
    picture, textures = _BOTTOM if is_lower else _TOP, [_SIDE] * 6
    # The picture has its hinges on the left, so one face of the door shows it mirrored.
    if state["open"] == "true":
        x = 0 if is_left else 13
        low, high, front, back = (x, 0, 0), (x + 3, 16, 16), EAST, WEST
    else:
        low, high, (front, back) = (0, 0, 13), (16, 16, 16), (SOUTH, NORTH) if is_left else (NORTH, SOUTH)
    textures[front], textures[back] = picture, picture + MIRRORED
    boxes = (Box(low, high, tuple(textures)),)
    if is_lower:
        return Form(boxes, support=NORMALS[DOWN], other_cell=NORMALS[UP])
    return Form(boxes, other_cell=NORMALS[DOWN])


def trapdoor(state: Properties) -> Form:
    if state["open"] == "true":
        return Form((Box((0, 0, 13), (16, 16, 16), (_SIDE, _SIDE, _SIDE, _SIDE, _TOP, _TOP)),))
    y = 0 if state["half"] == "bottom" else 13
    return Form((Box((0, y, 0), (16, y + 3, 16)),))


def ladder(_: Properties) -> Form:
    rungs = Box((0, 0, 15), (16, 16, 16), (None, None, None, None, _SIDE, _SIDE))
    return Form((rungs,), (((0, 0, 14), (16, 16, 16)),), support=NORMALS[SOUTH])


def lantern(state: Properties) -> Form:
    hangs = state["hanging"] == "true"
    y, top = (3, 16) if hangs else (0, 11)
    metal = [((5, y, 5), (11, y + 1, 11)), ((5, y + 7, 5), (11, y + 8, 11)), ((6, y + 8, 6), (10, y + 10, 10))]
    metal.append(((7, y + 10, 7), (9, top, 9)))
    boxes = Box((5, y + 1, 5), (11, y + 7, 11)), *(Box(low, high, (_TOP,) * 6, False) for low, high in metal)
    return Form(boxes, (((5, y, 5), (11, y + 8, 11)), *metal[2:]), support=NORMALS[UP if hangs else DOWN])


def sign(state: Properties) -> Form:
    """The board is the last box."""
    if state["wall"] == "true":
        return Form((Box((0, 3, 14), (16, 13, 16)),), support=NORMALS[SOUTH])
    return Form((Box((7, 0, 7), (9, 6, 9)), Box((0, 6, 7), (16, 16, 9))), support=NORMALS[DOWN])


def bed(state: Properties) -> Form:
    wood, blanket, linen = (_SIDE,) * 6, (_TOP,) * 6, (_BOTTOM,) * 6
    # Bodies sink into the mattress a little, which makes it low enough to step onto.
    outline, firm = (((0, 0, 0), (16, 9, 16)),), (((0, 0, 0), (16, 8, 16)),)
    if state["part"] == "foot":
        frame = Box((0, 0, 14), (16, 10, 16), wood), Box((0, 2, 0), (16, 5, 14), wood)
        return Form((*frame, Box((0, 5, 0), (16, 9, 14), blanket)), outline, firm, other_cell=NORMALS[NORTH])
    frame = Box((0, 0, 0), (16, 13, 2), wood), Box((0, 2, 2), (16, 5, 16), wood)
    sheet, pillow = Box((1, 5, 2), (15, 8, 10), linen), Box((3, 8, 3), (13, 10, 8), linen)
    boxes = *frame, sheet, pillow, Box((0, 5, 10), (16, 9, 16), blanket)
    return Form(boxes, outline, firm, other_cell=NORMALS[SOUTH])


def _arm(side: str, margin: int, length: int, bottom: int = 0, top: int = SIZE) -> Extent:
    """A box that reaches in from one side of the cell, and leaves a margin on its left and right."""
    start, end = (0, length) if side in ("north", "west") else (SIZE - length, SIZE)
    if side in ("north", "south"):
        return (margin, bottom, start), (SIZE - margin, top, end)
    return (start, bottom, margin), (end, top, SIZE - margin)


def _cross(sides: list[str], margin: int) -> tuple[Extent, ...]:
    """A post with arms as thick as itself, in as few boxes as can be."""
    low: Cell = margin, 0, margin
    high: Cell = SIZE - margin, SIZE, SIZE - margin
    if "north" not in sides and "south" not in sides:
        return (((0 if "west" in sides else margin, 0, margin), (SIZE if "east" in sides else high[0], *high[1:])),)
    run = (*low[:2], 0 if "north" in sides else margin), (*high[:2], SIZE if "south" in sides else high[2])
    return run, *(_arm(side, margin, margin) for side in sides if side in ("east", "west"))


def _unjumpable(boxes: tuple[Extent, ...]) -> tuple[Extent, ...]:
    return tuple((low, (high[0], FENCE_HEIGHT, high[2])) for low, high in boxes)
