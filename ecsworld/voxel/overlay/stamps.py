"""The shapes that the overlay writes. Two that are equal write the same blocks.

Each has later_tables: how many of the scene's boxes and structures are written after it.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR

_GRAZE = 0.01
"""A box that reaches no further than this into a block leaves it."""


@dataclass(frozen=True, slots=True)
class BoxStamp:
    low: Cell
    high: Cell
    source: Hashable
    """Stands for ids in comparisons."""
    ids: Array = field(compare=False)
    """One, or 65,536 for each cell to draw from."""
    later_tables: int = field(compare=False)

    def part(self, low: Cell, high: Cell) -> Array:
        """The ids in a part of it, indexed [x, y, z]. UNEDITED leaves a cell as it is."""
        if len(self.ids) == 1:
            return self.ids
        x, y, z = (axis.astype(np.uint32) for axis in _axes(low, high))
        # A hash of the place, so that it is the same in any order of loading, and in every release.
        mixed = x * 0x9E3779B1 + y * 0x85EBCA77 + z * 0xC2B2AE3D
        for factor in (0x7FEB352D, 0x846CA68B):
            mixed = (mixed ^ mixed >> 15) * factor
        return self.ids.take(mixed >> 16)


@dataclass(frozen=True, slots=True)
class StructureStamp:
    low: Cell
    high: Cell
    source: Hashable
    ids: Array = field(compare=False)
    cells: Array = field(compare=False)
    """Indices into ids."""
    later_tables: int = field(compare=False)

    def part(self, low: Cell, high: Cell) -> Array:
        x, y, z = (slice(first - zero, last - zero + 1) for first, last, zero in zip(low, high, self.low, strict=True))
        return self.ids.take(self.cells[x, y, z])


@dataclass(frozen=True, slots=True)
class Carving:
    """Clears every block that a turned box reaches into."""

    low: Cell
    high: Cell
    slabs: tuple[tuple[float, ...], ...]
    """For each of three directions: x, y and z, and the range along it in which a cleared block's middle lies."""
    later_tables: int

    @staticmethod
    def of(matrix: Array, spans: Array, later_tables: int) -> "Carving":
        """spans has the least and the most along each axis of a model, and matrix places that in the world."""
        basis, halves = matrix[:3, :3], np.ptp(spans, axis=1) / 2
        middle, reach = basis @ spans.mean(axis=1) + matrix[:3, 3], np.abs(basis) @ halves
        low, high = np.floor(middle - reach + _GRAZE).astype(int), np.floor(middle + reach - _GRAZE).astype(int)
        normals = np.cross(basis.T[[1, 2, 0]], basis.T[[2, 0, 1]])
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
        widths = np.abs(normals @ basis) @ halves + np.abs(normals).sum(axis=1) / 2 - _GRAZE
        slabs = np.column_stack([normals, normals @ middle - widths, normals @ middle + widths])
        return Carving(tuple(low.tolist()), tuple(high.tolist()), tuple(map(tuple, slabs.tolist())), later_tables)

    def part(self, low: Cell, high: Cell) -> Array:
        x, y, z = (axis + 0.5 for axis in _axes(low, high))
        inside = np.ones(np.subtract(high, low) + 1, bool)
        for dx, dy, dz, least, most in self.slabs:
            along = x * dx + y * dy + z * dz
            inside &= (least < along) & (along < most)
        return np.where(inside, np.uint16(AIR), np.uint16(UNEDITED))


Stamp: TypeAlias = BoxStamp | StructureStamp | Carving


def _axes(low: Cell, high: Cell) -> tuple[Array, ...]:
    return np.ix_(*(np.arange(first, last + 1) for first, last in zip(low, high, strict=True)))
