"""Finds the faces of blocks that no neighbour hides."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.liquids import own_height
from ecsworld.voxel.block_types.states import BlockState, Face, states_of
from ecsworld.voxel.layout import DIAGONAL_A, DOWN, NORMALS, RIGHTS, SIZE, UP, UPS

_WHOLE = (1 << SIZE * SIZE) - 1


class PaintedFace(NamedTuple):
    """One face of a block, with all that decides how it looks."""

    face: Face
    draw: str
    is_two_sided: bool
    group: str
    """Faces that are not opaque hide those of their own group, as glass does glass."""


class _Cover(NamedTuple):
    """What a block puts on one of its sides, as a bit for each of the 16 x 16 texels."""

    opaque: int
    clear: int
    group: str


class FaceTable:
    """The faces of some states. After those states come the same again, for liquids with more liquid above them."""

    def __init__(self, states: Sequence[BlockState]) -> None:
        liquids = [state for state in states if state.type.liquid]
        blocks = [_painted(state, own_height(state)) for state in states]
        blocks += [_painted(state, SIZE) for state in liquids]
        keys = [state.type.liquid for state in liquids]
        self._liquid = np.array([keys.index(s.type.liquid) if s.type.liquid else -1 for s in states], np.int16)
        self._filled = np.where(self._liquid >= 0, len(states) + (self._liquid >= 0).cumsum() - 1, 0)
        numbers = {face: number for number, face in enumerate(dict.fromkeys(f for faces in blocks for f in faces))}
        self.faces = list(numbers)
        self._sides = [_Side(blocks, numbers, direction) for direction in range(len(NORMALS))]

    def visible(self, padded: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each direction, the numbers of the faces that show, and their cells. The outer cells only hide."""
        cells = padded.astype(np.int32)
        if (self._liquid >= 0).any():
            liquid = self._liquid[cells]
            is_under = (liquid[:, :-1] >= 0) & (liquid[:, :-1] == liquid[:, 1:])
            cells[:, :-1][is_under] = self._filled[cells[:, :-1][is_under]]
        own = cells[1:-1, 1:-1, 1:-1]
        for direction, side in enumerate(self._sides):
            if not len(side.faces):
                continue
            way = NORMALS[direction] if direction < DIAGONAL_A else (0, 0, 0)
            beside = cells[tuple(slice(1 + step, size - 1 + step) for step, size in zip(way, cells.shape, strict=True))]
            places = np.nonzero(side.has_inner[own] | ((side.counts > 0)[own] & side.is_open[beside]))
            blocks, covers = own[places], side.covers[beside[places]]
            counts = side.counts[blocks]
            owners = np.repeat(np.arange(len(blocks)), counts)
            rows = (side.firsts[blocks] - counts.cumsum() + counts)[owners] + np.arange(len(owners))
            shows = ~side.hidden[side.shapes[rows], covers[owners]]
            yield direction, side.faces[rows[shows]], np.stack(places, 1)[owners[shows]]


class _Side:
    """The faces of each block that look one way, and which neighbours hide them."""

    def __init__(self, blocks: list[list[PaintedFace]], numbers: dict[PaintedFace, int], direction: int) -> None:
        own = [[each for each in faces if each.face.direction == direction] for faces in blocks]
        listed = [each for faces in own for each in faces]
        self.counts = np.array([len(faces) for faces in own], np.int16)
        self.firsts = self.counts.cumsum() - self.counts
        self.faces = np.array([numbers[each] for each in listed], np.int64)
        self.has_inner = np.array([any(each.face.inset for each in faces) for faces in own])
        # Thousands of blocks have a few dozen of each between them.
        covers: dict[_Cover, int] = {}
        shapes: dict[tuple[int, str], int] = {}
        self.covers = np.array([covers.setdefault(_cover(faces, direction ^ 1), len(covers)) for faces in blocks])
        self.shapes = np.array([shapes.setdefault((_texels(f.face), f.group), len(shapes)) for f in listed], np.int64)
        self.is_open = np.array([cover.opaque != _WHOLE for cover in covers])[self.covers]
        self.hidden = np.array([[_hides(cover, *shape) for cover in covers] for shape in shapes], bool)


def _painted(state: BlockState, height: int) -> list[PaintedFace]:
    kind, faces = state.type, state.faces
    if is_liquid := kind.shape == "liquid":
        faces = tuple(_lowered(face, height) for face in faces)
    # The faces between leaves are left out, so the far side of a crown shows through its gaps.
    is_foliage = kind.draw == "foliage"
    group = "" if kind.draw == "opaque" else "|foliage" if is_foliage else "|liquid" if is_liquid else kind.key
    water = _painted(states_of(built_in_blocks()[kind.liquid])[0], height) if kind.submerged else []
    return water + [
        PaintedFace(
            face, kind.draw, is_foliage or face.direction >= DIAGONAL_A or (is_liquid and face.direction == UP), group
        )
        for face in faces
    ]


def _lowered(face: Face, height: int) -> Face:
    if face.direction == UP:
        return face._replace(inset=SIZE - height)
    return face if face.direction == DOWN else face._replace(v=(0, height))


def _texels(face: Face) -> int:
    """Where a face lies on its block's side, counted along the world's axes. 0 if it is further in."""
    if face.inset:
        return 0
    (u0, u1), (v0, v1) = (
        (low, high) if sum(axis) > 0 else (SIZE - high, SIZE - low)
        for (low, high), axis in ((face.u, RIGHTS[face.direction]), (face.v, UPS[face.direction]))
    )
    rows = ((1 << v1 * SIZE) - (1 << v0 * SIZE)) // ((1 << SIZE) - 1)
    return rows * ((1 << u1) - (1 << u0))


def _cover(faces: list[PaintedFace], direction: int) -> _Cover:
    opaque, clear, group = 0, 0, ""
    for each in (each for each in faces if each.face.direction == direction):
        if each.group:
            clear, group = clear | _texels(each.face), each.group
        else:
            opaque |= _texels(each.face)
    return _Cover(opaque, clear, group)


def _hides(cover: _Cover, texels: int, group: str) -> bool:
    return bool(texels) and not texels & ~(cover.opaque | cover.clear * (group == cover.group))
