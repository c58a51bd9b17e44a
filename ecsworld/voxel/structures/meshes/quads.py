"""Merges like faces that lie side by side into quads, and makes their vertices."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.errors import BadValueError
from ecsworld.maths import Array
from ecsworld.voxel.block_types.boxes import MIRRORED_SUFFIX
from ecsworld.voxel.block_types.definitions import AIR_TYPE
from ecsworld.voxel.block_types.states import BlockState, states_of
from ecsworld.voxel.layout import DIAGONAL_A, NORMALS, RIGHTS, SIZE, UPS
from ecsworld.voxel.structures.meshes.faces import FaceTable, PaintedFace
from ecsworld.voxel.structures.structure import Progress

MAX_QUADS = 4_000_000
"""That is a file of 600 MB."""
_TILE = 128
"""Cells along each side of what is meshed at once. It bounds the memory, and no quad is longer."""
_PLANT_WIDTH = 0.84
"""As in quad.glsl."""
_FAR_U, _FAR_V = np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1])


class MergedQuads(NamedTuple):
    faces: Array
    """Numbers in the list of PaintedFaces."""
    lows: Array
    spans: Array
    """The lowest of each quad's cells, and how many they are along x, y and z."""


class QuadVertices(NamedTuple):
    """Each is indexed by quad, and then by corner, anticlockwise."""

    positions: Array
    normals: Array
    uvs: Array


def find_quads(cells: Array, states: Sequence[BlockState], progress: Progress) -> tuple[list[PaintedFace], MergedQuads]:
    table, padded = FaceTable([*states, *states_of(AIR_TYPE)]), np.pad(cells, 1, constant_values=len(states))
    reaches = np.array([(each.face.u == (0, SIZE), each.face.v == (0, SIZE)) for each in table.faces])
    corners = list(itertools.product(*(range(0, side, _TILE) for side in cells.shape)))
    parts, count = [MergedQuads(np.zeros(0, np.int32), np.zeros((0, 3), np.int32), np.zeros((0, 3), np.uint8))], 0
    for number, corner in enumerate(corners):
        for direction, faces, places in table.visible(padded[tuple(slice(at, at + _TILE + 2) for at in corner)]):
            spans = np.ones(places.shape, np.uint8)
            for which, way in enumerate((RIGHTS[direction], UPS[direction]) if direction < DIAGONAL_A else ()):
                axis = int(np.abs(way).argmax())
                faces, places, spans = _merged(MergedQuads(faces, places, spans), axis, reaches[:, which])
            parts.append(MergedQuads(faces.astype(np.int32), (places + corner).astype(np.int32), spans))
            if (count := count + len(faces)) > MAX_QUADS:
                raise BadValueError(f"Its mesh would have over {MAX_QUADS:,} faces, which is the most. Work in parts.")
        progress((number + 1) / len(corners))
    return table.faces, MergedQuads(*map(np.concatenate, zip(*parts, strict=True)))


def _merged(quads: MergedQuads, axis: int, reaches: Array) -> MergedQuads:
    """Makes one quad of each row of like ones along an axis. reaches flags the faces that span their whole cell."""
    faces, lows, spans = quads
    if not len(faces):
        return quads
    a, b = (axis + 1) % 3, (axis + 2) % 3
    # Quads of one row have consecutive keys. The base leaves a gap between rows.
    keys = faces
    for digit in (spans[:, a], spans[:, b], lows[:, a], lows[:, b], lows[:, axis]):
        keys = keys * (_TILE + 1) + digit
    order = keys.argsort()
    starts = np.flatnonzero(np.append(True, np.diff(keys[order]) != 1) | ~reaches[faces[order]])
    firsts = order[starts]
    spans = spans[firsts]
    spans[:, axis] = np.diff(starts, append=len(keys))
    return MergedQuads(faces[firsts], lows[firsts], spans)


class VertexMaker:
    """A texture repeats once for each cell of a quad."""

    def __init__(self, painted: Sequence[PaintedFace]) -> None:
        faces = [each.face for each in painted]
        directions = [face.direction for face in faces]
        self._normals, self._rights, self._ups = (
            np.array(ways, np.float32)[directions] for ways in (NORMALS, RIGHTS, UPS)
        )
        is_plant = np.array(directions) >= DIAGONAL_A
        self._across = np.abs(self._rights) / np.where(is_plant, 2, 1)[:, None].astype(np.float32)
        self._rights[is_plant] *= _PLANT_WIDTH
        self._out = self._normals * np.array([[0.5 - face.inset / SIZE] for face in faces], np.float32)
        self._normals /= np.linalg.norm(self._normals, axis=1, keepdims=True)
        self._us = np.array([face.u for face in faces], np.float32)[:, _FAR_U] / SIZE
        self._vs = np.array([face.v for face in faces], np.float32)[:, _FAR_V] / SIZE
        self._is_turned = np.array([face.turned for face in faces])
        self._is_mirrored = np.array([face.texture.endswith(MIRRORED_SUFFIX) for face in faces])

    def __call__(self, quads: MergedQuads, origin: Array) -> QuadVertices:
        faces, spans = quads.faces, quads.spans.astype(np.float32)
        rights, ups = self._rights[faces], self._ups[faces]
        widths = (spans * self._across[faces]).sum(axis=1, keepdims=True)
        heights = (spans * np.abs(ups)).sum(axis=1, keepdims=True)
        u = self._us[faces] + (widths - 1) * _FAR_U.astype(np.float32)
        v = self._vs[faces] + (heights - 1) * _FAR_V.astype(np.float32)
        middles = (quads.lows - origin).astype(np.float32) + spans / 2 + self._out[faces]
        positions = rights[:, None] * (u - widths / 2)[..., None] + ups[:, None] * (v - heights / 2)[..., None]
        positions += middles[:, None]
        is_turned = self._is_turned[faces, None]
        s, t = np.where(is_turned, v, u), np.where(is_turned, u, heights - v)
        s = np.where(self._is_mirrored[faces, None], np.where(is_turned, heights, widths) - s, s)
        return QuadVertices(positions, self._normals[faces][:, None].repeat(4, axis=1), np.stack([s, t], axis=2))
