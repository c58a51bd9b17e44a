"""Sorts the bodies into regions, so that each is near its origin, and any two that could meet share one.

Space is cut into sectors. Sectors that hold bodies and touch each other make one region.
"""

from collections.abc import Callable
from itertools import count, product

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.rigid_bodies.region import RigidRegion
from ecsworld.rigid_bodies.table import NO_REGION, RigidTable

SECTOR = 256
_MAX_DRIFT = 1024
"""A region whose middle is further than this from its origin is made again."""
_PLACES = np.array([1 << 40, 1 << 20, 1])


class Regions:
    def __init__(self, table: RigidTable, make: Callable[[Array], RigidRegion]) -> None:
        self._table, self._make = table, make
        self.all: dict[int, RigidRegion] = {}
        self._owners: dict[Cell, int] = {}
        self._numbers = count()

    def of(self, row: int) -> RigidRegion | None:
        return self.all.get(self._table.regions.item(row))

    def remove(self, row: int) -> None:
        if (region := self.of(row)) is not None:
            region.remove(row)
            if not region.space.bodies:
                del self.all[self._table.regions.item(row)]
        self._table.regions[row] = NO_REGION

    def discard(self, number: int) -> Array:
        """Drops a region without calling Rapier. Returns its bodies, which are then in none."""
        rows = self.all.pop(number).rows
        self._table.regions[rows] = NO_REGION
        return rows

    def place(self, rows: Array) -> None:
        """Puts bodies that are new, or may have moved, in the right region."""
        table = self._table
        sectors = np.floor(table.middles.take(rows, axis=0) / SECTOR).astype(np.int64)
        moved = (sectors != table.sectors.take(rows, axis=0)).any(axis=1) | (table.regions[rows] == NO_REGION)
        if not moved.any():
            return
        rows, sectors = rows[moved], sectors[moved]
        table.sectors[rows] = sectors
        numbers = [self._owners.get(tuple(sector), NO_REGION) for sector in sectors.tolist()]
        if all(number in self.all for number in numbers):
            self._move(rows, np.array(numbers))
        else:
            self._regroup(np.union1d(rows, np.flatnonzero(table.regions != NO_REGION)))

    def _regroup(self, rows: Array) -> None:
        table = self._table
        _, firsts, which = np.unique(table.sectors[rows] @ _PLACES, return_index=True, return_inverse=True)
        sectors: list[Cell] = list(map(tuple, table.sectors[rows[firsts]].tolist()))
        numbers, taken = np.zeros(len(rows), np.int64), set[int]()
        self._owners = {}
        for group in _connected(sectors):
            members = np.isin(which, group)
            number = numbers[members] = self._region_for(rows[members], taken)
            taken.add(number)
            self._owners.update((sectors[index], number) for index in group)
        self._move(rows, numbers)

    def _region_for(self, rows: Array, taken: set[int]) -> int:
        """The one that most of them are in, if it will do."""
        middles = self._table.middles[rows]
        middle = (middles.min(axis=0) + middles.max(axis=0)) / 2
        numbers, counts = np.unique(self._table.regions[rows], return_counts=True)
        for number in numbers[np.argsort(-counts, kind="stable")].tolist():
            is_spare = number in self.all and number not in taken
            if is_spare and np.abs(self.all[number].space.origin - middle).max() <= _MAX_DRIFT:
                return int(number)
        self.all[number := next(self._numbers)] = self._make(middle.round())
        return number

    def _move(self, rows: Array, numbers: Array) -> None:
        table = self._table
        differs = table.regions[rows] != numbers
        for row, number in zip(rows[differs].tolist(), numbers[differs].tolist(), strict=True):
            if (old := self.of(row)) is not None:
                old.remove(row)
            table.regions[row] = number
            self.all[number].add(row)
        self.all = {number: region for number, region in self.all.items() if region.space.bodies}


def _connected(sectors: list[Cell]) -> list[list[int]]:
    """Groups of indices, of the sectors that touch."""
    left, groups = {sector: index for index, sector in enumerate(sectors)}, []
    while left:
        group = [left.popitem()[1]]
        for index in group:
            around = product(*(range(part - 1, part + 2) for part in sectors[index]))
            group += [left.pop(sector) for sector in around if sector in left]
        groups.append(group)
    return groups
