"""Puts blended sub-chunks and blended primitives in one far-to-near order.

Sub-chunks come ordered by Manhattan distance. A primitive is drawn after every sub-chunk that is at least as far as the
nearest one that it touches. Where it overlaps one, the quads in front of it are deferred until it is drawn. A primitive
that crosses a water surface is drawn twice, once for each side. Only the nearest MAX_SORTED_PRIMITIVES are sorted
against quads; the rest are drawn instanced.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.constants import MAX_SORTED_PRIMITIVES
from ecsworld.render.props.prop_pass import ALL_HEIGHTS
from ecsworld.voxel.layout import GROUP_BLENDED, SIZE
from ecsworld.voxel.visibility.culling import BLENDED, INDICES_PER_QUAD, DrawLists
from ecsworld.voxel.visibility.sorting import depth_keys, heights, water_levels


class QuadStep(NamedTuple):
    """Ranges of voxel quads, for one multi-draw."""

    counts: Array
    bases: Array


class PropStep(NamedTuple):
    """A range of the BlendedProps queue."""

    first: int
    end: int
    slab: tuple[float, float] = ALL_HEIGHTS


@dataclass(frozen=True, slots=True)
class _Piece:
    """A primitive, or its part on one side of a water surface."""

    number: int
    box: Array
    overlapped: frozenset[int]
    side: int = 0
    """-1 beyond the water, 1 on the eye's side of water that it crosses."""
    slab: tuple[float, float] = ALL_HEIGHTS


def blend_order(draws: DrawLists, tables: ChunkTables, boxes: Array, eye: Array) -> list[QuadStep | PropStep]:
    """boxes are those of the blended primitives, far to near."""
    total = draws.totals[BLENDED]
    counts, bases, rows = draws.counts[BLENDED, :total], draws.bases[BLENDED, :total], draws.blended_rows[:total]
    if not len(boxes):
        return [QuadStep(counts, bases)]
    corners, home = tables.corners[rows], eye // SIZE
    ranks = np.abs(corners // SIZE - home).sum(axis=1)
    nearest = np.maximum(np.maximum(boxes[:, :3] // SIZE - home, home - boxes[:, 3:] // SIZE), 0).sum(axis=1)
    places = np.maximum.accumulate(np.searchsorted(-ranks, -nearest, side="right")).tolist()

    steps: list[QuadStep | PropStep] = []
    drawn, first_exact = 0, max(len(boxes) - MAX_SORTED_PRIMITIVES, 0)
    deferred: list[tuple[int, int, int]] = []
    for (place, sorted_exactly), group in groupby(range(len(boxes)), lambda n: (places[n], n >= first_exact)):
        numbers = list(group)
        if not sorted_exactly:
            steps += [QuadStep(counts[drawn:place], bases[drawn:place]), PropStep(numbers[0], numbers[-1] + 1)]
            drawn = place
            continue
        pieces = [piece for n in numbers for piece in _pieces(n, boxes[n], rows, corners, tables, eye)]
        overlapped = frozenset().union(*(piece.overlapped for piece in pieces))
        touched = np.isin(rows[drawn:place], list(overlapped)) if overlapped else np.zeros(place - drawn, bool)
        if touched.any() or deferred:
            deferred += [(rows.item(n), 0, counts.item(n) // INDICES_PER_QUAD) for n in drawn + np.flatnonzero(touched)]
            steps.append(QuadStep(counts[drawn:place][~touched], bases[drawn:place][~touched]))
        else:
            steps.append(QuadStep(counts[drawn:place], bases[drawn:place]))
        drawn = place
        for piece in sorted(pieces, key=lambda piece: piece.side >= 0):
            if deferred:
                cuts = [
                    (row, start, _split_index(tables, row, start, end, piece, eye), end) for row, start, end in deferred
                ]
                steps.append(_step(tables, [(row, start, cut) for row, start, cut, _ in cuts if cut > start]))
                deferred = [(row, cut, end) for row, _, cut, end in cuts if cut < end]
            steps.append(PropStep(piece.number, piece.number + 1, piece.slab))
    return [*steps, _step(tables, deferred), QuadStep(counts[drawn:], bases[drawn:])]


def _pieces(number: int, box: Array, rows: Array, corners: Array, tables: ChunkTables, eye: Array) -> list[_Piece]:
    overlapped = frozenset(rows[((corners <= box[3:]) & (corners + SIZE >= box[:3])).all(axis=1)].tolist())
    levels = [level for row in overlapped for level in water_levels(tables.blended_quads[row]).tolist()]
    if not levels:
        return [_Piece(number, box, overlapped)]
    level = min(levels, key=lambda level: abs(level - (box[1] + box[4]) / 2))
    eye_above, cut = bool(eye[1] > level), level - eye[1]
    if not box[1] < level < box[4]:
        return [_Piece(number, box, overlapped, -int((box[1] >= level) != eye_above))]
    below, above = box.copy(), box.copy()
    below[4] = above[1] = level
    side = 1 if eye_above else -1
    return [
        _Piece(number, below, overlapped, -side, (ALL_HEIGHTS[0], cut)),
        _Piece(number, above, overlapped, side, (cut, ALL_HEIGHTS[1])),
    ]


def _split_index(tables: ChunkTables, row: int, start: int, end: int, piece: _Piece, eye: Array) -> int:
    """The first of a mesh's quads, from start to end, that is in front of the piece."""
    quads, low, high = tables.blended_quads[row], piece.box[:3], piece.box[3:]
    middle = (low + high) / 2
    if not tables.layered[row]:
        level = heights(quads).item(0)
        return start if (eye[1] > level) != (middle[1] > level) else end
    point = middle
    if piece.slab != ALL_HEIGHTS:
        point = np.clip(eye, low, high) if piece.side > 0 else np.where(eye < middle, high, low)
    origin = tables.sorted_from[row].astype(int)
    offset = np.floor(point) - tables.corners[row] - origin
    # The quads were sorted from the eye clamped to their sub-chunk, and a point nearer than that is before them all.
    towards = np.sign(np.floor(eye) - tables.corners[row] - origin)
    distance = np.where(towards == 0, np.abs(offset), -towards * offset).sum()
    return start + int((depth_keys(quads[start:end], origin) > 2 * distance + (piece.side < 0)).sum())


def _step(tables: ChunkTables, ranges: list[tuple[int, int, int]]) -> QuadStep:
    counts = [(end - start) * INDICES_PER_QUAD for _, start, end in ranges]
    bases = [(tables.starts.item(row, GROUP_BLENDED) + start) * 4 for row, start, _ in ranges]
    return QuadStep(np.array(counts, np.int32), np.array(bases, np.int32))


class BlendQueue(list[QuadStep | PropStep]):
    """This frame's blended draws, from far to near."""
