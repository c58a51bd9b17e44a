"""Turns a Form to face its way, and finds its faces. Blocks of one shape share the result."""

import functools
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ecsworld.maths import Cell
from ecsworld.voxel.block_types.boxes import Box, Extent, Form
from ecsworld.voxel.block_types.shapes import COMPASS
from ecsworld.voxel.layout import NORMALS, RIGHTS, SIZE, UPS

Bounds: TypeAlias = tuple[float, ...]
"""Low x, y, z, then high x, y, z, in blocks."""

_MIDDLE = SIZE // 2


class Turn(NamedTuple):
    axis: str = "y"
    upside_down: bool = False
    facing: str = "north"

    def __call__(self, way: Cell) -> Cell:
        x, y, z = way
        x, y, z = (y, -x, z) if self.axis == "x" else (x, -z, y) if self.axis == "z" else way
        if self.upside_down:
            x, y = -x, -y
        for _ in range(COMPASS.index(self.facing)):
            x, z = -z, x
        return x, y, z


class BoxFace(NamedTuple):
    direction: int
    u: tuple[int, int]
    v: tuple[int, int]
    inset: int
    texture: str | int
    """As in its Box, like glow."""
    turned: bool
    glow: bool | None


class BlockGeometry(NamedTuple):
    faces: tuple[BoxFace, ...]
    outline: tuple[Bounds, ...]
    collision: tuple[Bounds, ...]
    covered: int
    """A bit for each side that its faces cover completely."""
    support: Cell | None
    other_cell: Cell | None


@functools.lru_cache(maxsize=2048)
def geometry_of(form: Form, turn: Turn, inner_faces: bool) -> BlockGeometry:
    """Without inner_faces, a face that another of the boxes hides is left out."""
    hiding = () if inner_faces else form.boxes
    faces = tuple(face for box in form.boxes for side, face in _faces(box, turn) if not _is_hidden(box, side, hiding))
    outline = tuple((box.low, box.high) for box in form.boxes) if form.outline is None else form.outline
    return BlockGeometry(
        faces,
        _bounds(outline, turn),
        _bounds(outline if form.collision is None else form.collision, turn),
        _covered_sides(faces),
        form.support and turn(form.support),
        form.other_cell and turn(form.other_cell),
    )


def _bounds(boxes: tuple[Extent, ...], turn: Turn) -> tuple[Bounds, ...]:
    ranges = ([sorted(ends) for ends in zip(*_centred(box, turn), strict=True)] for box in boxes)
    return tuple(tuple((ends[end] + _MIDDLE) / SIZE for end in (0, 1) for ends in box) for box in ranges)


def _centred(box: Extent, turn: Turn) -> list[Cell]:
    return [turn((x - _MIDDLE, y - _MIDDLE, z - _MIDDLE)) for x, y, z in box]


@functools.lru_cache(maxsize=2048)
def _faces(box: Box, turn: Turn) -> tuple[tuple[int, BoxFace], ...]:
    """Each with the side that it is on before the turn."""
    corners = _centred((box.low, box.high), turn)

    def extent(axis: Cell) -> tuple[int, int]:
        low, high = sorted(_dot(corner, axis) + _MIDDLE for corner in corners)
        return low, high

    def each() -> Iterator[tuple[int, BoxFace]]:
        for side, texture in enumerate(box.textures):
            way = NORMALS.index(turn(NORMALS[side]))
            # The grain of a log that lies down follows its axis.
            turned = turn.axis != "y" and _dot(turn(UPS[side]), UPS[way]) == 0
            inset = SIZE - extent(NORMALS[way])[1]
            if texture is not None:
                yield side, BoxFace(way, extent(RIGHTS[way]), extent(UPS[way]), inset, texture, turned, box.glow)

    return tuple(each())


def _dot(a: Cell, b: Cell) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _is_hidden(box: Box, side: int, others: tuple[Box, ...]) -> bool:
    axis, a, b = side >> 1, (side // 2 + 1) % 3, (side // 2 + 2) % 3
    outside = box.high[axis] if side & 1 else box.low[axis] - 1
    return any(
        low[axis] <= outside < high[axis]
        and low[a] <= box.low[a] and box.high[a] <= high[a]
        and low[b] <= box.low[b] and box.high[b] <= high[b]
        for low, high, _, _ in others
    )  # fmt: skip


def _covered_sides(faces: tuple[BoxFace, ...]) -> int:
    covered = np.zeros((6, SIZE, SIZE), bool)
    for face in faces:
        if face.inset == 0:
            covered[face.direction, slice(*face.u), slice(*face.v)] = True
    return int(covered.all(axis=(1, 2)) @ (1 << np.arange(6)))
