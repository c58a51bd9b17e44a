"""Stands a plan on uneven ground: on a foundation, with steps down from its entrance."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids
from ecsworld.voxel.terrain.sites.ground import Ground
from ecsworld.voxel.terrain.sites.plans import FloorPlan, Style, blocks_of
from ecsworld.voxel.terrain.sites.site import Rectangle, SitePart

APPROACH = 4
"""Blocks in front of an entrance that are kept for its steps and its path."""
MAX_RISE = 3
"""From the lowest ground under a floor to the highest."""
_FOOTING = 3
"""A foundation goes this far under the lowest ground that was read, since there may be dips between the readings."""


def turn(x: int, z: int, turns: int) -> tuple[int, int]:
    """An offset, turned clockwise from above."""
    return ((x, z), (-z, x), (-x, -z), (z, -x))[turns & 3]


class Lot(NamedTuple):
    """A plan with its entrance at an x and a z."""

    plan: FloorPlan
    x: int
    z: int
    turns: int

    def at(self, x: int, z: int) -> tuple[int, int]:
        """The block at an offset from the entrance, as the plan is drawn."""
        x, z = turn(x, z, self.turns)
        return self.x + x, self.z + z

    def span(self, first: tuple[int, int], last: tuple[int, int]) -> Rectangle:
        (x0, z0), (x1, z1) = self.at(*first), self.at(*last)
        return Rectangle(min(x0, x1), min(z0, z1), max(x0, x1), max(z0, z1))

    @property
    def area(self) -> Rectangle:
        (_, depth, width), (x, z) = self.plan.letters.shape, self.plan.entrance
        return self.span((-x, -z), (width - 1 - x, depth - 1 - z))

    @property
    def approach(self) -> Rectangle:
        return self.span((0, 0), (0, APPROACH - 1))


class Footing(NamedTuple):
    """A lot whose ground will do. Each height is the y of a top block."""

    lot: Lot
    floor: int
    lowest: int
    approach: list[int]
    """Going away from the entrance. It is empty if the plan has none."""

    @property
    def doorstep(self) -> Cell:
        """On the ground, at the far end of the approach."""
        x, z = self.lot.at(0, APPROACH - 1)
        return x, self.approach[-1] + 1, z

    def parts(self, style: Style, ids: Array | None = None) -> list[SitePart]:
        """The foundation, the steps, and last the building, or those blocks in its place."""
        lot, area, bottom = self.lot, self.lot.area, self.lowest - _FOOTING
        ids = blocks_of(lot.plan, style, lot.turns) if ids is None else ids
        base = np.where(ids[:1] == UNEDITED, np.uint16(UNEDITED), np.uint16(style.id("#")))
        parts = [SitePart((area.west, bottom, area.north), base.repeat(self.floor - bottom, 0))]
        stairs = built_in_ids().turned_id(style.id("S"), lot.turns)
        for step, top in enumerate(self.approach):
            if (y := self.floor - step) <= top:
                break
            x, z = lot.at(0, step)
            stack = np.array([style.id("#")] * (y - top) + [stairs, AIR], np.uint16)
            parts.append(SitePart((x, top, z), stack[:, None, None]))
        return [*parts, SitePart((area.west, self.floor, area.north), ids)]


def survey_lots(ground: Ground, lots: Sequence[Lot]) -> list[Footing | None]:
    """None for each lot that is wet, too steep, or hard to walk up to."""
    readings = [_readings(lot.plan, lot.turns) for lot in lots]
    x, z = np.array([(lot.x + x, lot.z + z) for lot, each in zip(lots, readings, strict=True) for x, z in each]).T
    tops, fit = (found.tolist() for found in ground.tops(x, z))
    spans = itertools.pairwise(itertools.accumulate(map(len, readings), initial=0))
    return [_footing(lot, tops[a:b]) if all(fit[a:b]) else None for lot, (a, b) in zip(lots, spans, strict=True)]


def _footing(lot: Lot, tops: list[int]) -> Footing | None:
    approach = tops[:APPROACH] if _has_entrance(lot.plan) else []
    under = tops[len(approach) :]
    floor = max(under + approach[:1])
    if floor - min(under) > MAX_RISE or any(abs(a - b) > 1 for a, b in itertools.pairwise(approach)):
        return None
    if approach and floor - (APPROACH - 1) > approach[-1]:
        return None
    return Footing(lot, floor, min(under), approach)


def _has_entrance(plan: FloorPlan) -> bool:
    x, z = plan.entrance
    return bool(plan.letters.item(0, z, x) == ord("_"))


@functools.cache
def _readings(plan: FloorPlan, turns: int) -> list[tuple[int, int]]:
    """Offsets from the entrance at which the ground is read: the approach, and a grid over the floor."""
    z, x = (plan.letters[0] != ord("_")).nonzero()
    xs, zs = ({low, (low + high) // 2, high} for low, high in ((int(each.min()), int(each.max())) for each in (x, z)))
    approach = [(0, step) for step in range(APPROACH * _has_entrance(plan))]
    grid = [(x - plan.entrance[0], z - plan.entrance[1]) for x in sorted(xs) for z in sorted(zs)]
    return [turn(*offset, turns) for offset in approach + grid]
