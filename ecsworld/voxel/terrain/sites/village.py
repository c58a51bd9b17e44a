"""Lays out a village: a well, up to four streets from it, and houses, fields and lamp posts along them."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.voxel.terrain.sites.dice import Dice
from ecsworld.voxel.terrain.sites.ground import Ground
from ecsworld.voxel.terrain.sites.lots import APPROACH, Footing, Lot, survey_lots, turn
from ecsworld.voxel.terrain.sites.plans import FloorPlan, plan_file
from ecsworld.voxel.terrain.sites.site import Paving, Rectangle, Site

STREET = 46
"""The longest, from the well."""
MIN_HOUSES, MAX_HOUSES, MAX_FIELDS = 5, 10, 3
_HOUSES = ("hut", "cottage", "town_house", "smithy", "porch_house", "farmhouse")
_FIELDS = ("mixed_field", "wheat_field")
_SQUARE = 5
"""The radius of the paving round the well."""
_SETBACK = APPROACH + 1
"""From the middle of a street to an entrance."""
_STRIDE, _LAMP_GAP = 3, 11


class _Plot(NamedTuple):
    lot: Lot
    street: int
    """The turns from south."""
    along: int
    """From the well to its entrance."""
    is_field: bool


def plan_village(ground: Ground, dice: Dice, x: int, z: int, climate: str) -> Site | None:
    """With its well at that x and z. None if the land has no room for enough houses."""
    file = plan_file("village")
    (well,) = survey_lots(ground, [Lot(file.plans["well"], x, z, 0)])
    if well is None or well.floor - well.lowest > 1:
        return None
    streets = _street_heights(ground, x, z)
    lengths = [(len(heights) - 1) * _STRIDE for heights in streets]
    plots = sorted(_plots(dice, x, z, lengths), key=lambda plot: plot.along)
    if len(plots) <= MIN_HOUSES:
        return None
    footings = survey_lots(ground, [plot.lot for plot in plots])
    fit = [(plot, footing) for plot, footing in zip(plots, footings, strict=True) if footing]
    houses = [pair for pair in fit if not pair[0].is_field][: MAX_HOUSES - dice.below(3)]
    fields = [pair for pair in fit if pair[0].is_field][:MAX_FIELDS]
    has_chest = any(ord("C") in plot.lot.plan.letters for plot, _ in houses)
    if len(houses) < MIN_HOUSES or not fields or not has_chest:
        return None

    built = houses + fields
    lengths = [max((plot.along + 1 for plot, _ in built if plot.street == way), default=0) for way in range(4)]
    paths = [well.lot._replace(turns=way).span((-1, 0), (1, length)) for way, length in enumerate(lengths)]
    approaches = [plot.lot.approach for plot, _ in built]
    buildings = [well, *(footing for _, footing in built)]
    lamps = _lamps(ground, x, z, lengths, [each.lot.area for each in buildings] + approaches)
    styles = file.styles[climate]
    usual = dice.choice(styles)
    parts = [part for each in buildings + lamps for part in each.parts(dice.choice([usual, *styles]))]
    clearings = [each.lot.area.grown(ground.tree_reach - 1) for each in buildings + lamps]
    clearings += [path.grown(ground.tree_reach - 2) for path in paths]
    heights = [*itertools.chain(*streets), *(top for each in buildings for top in each.approach)]
    paving = _paving(dice, x, z, paths, approaches, heights)
    return Site("village", (x, streets[0][1] + 1, z + _STRIDE), parts, clearings, paving)


def _street_heights(ground: Ground, x: int, z: int) -> list[list[int]]:
    """Of each street, at every stride for as far as it is dry and easy to walk. Each has the first two at least."""
    offsets = np.array([[turn(0, along, way) for along in range(0, STREET, _STRIDE)] for way in range(4)])
    tops, fit = (each.reshape(4, -1) for each in ground.tops(x + offsets[..., 0].ravel(), z + offsets[..., 1].ravel()))
    goes_on = np.logical_and.accumulate(fit[:, 1:] & (abs(np.diff(tops)) < _STRIDE), axis=1)
    return [row[: 1 + max(count, 1)] for row, count in zip(tops.tolist(), goes_on.sum(axis=1).tolist(), strict=True)]


def _plots(dice: Dice, x: int, z: int, lengths: list[int]) -> Iterator[_Plot]:
    """Rounds of one on each side of each street. The first four face the square, and so are all houses."""
    plans = plan_file("village").plans
    houses = itertools.chain(["hall"], itertools.cycle(dice.shuffled(_HOUSES)))
    fields = itertools.cycle(_FIELDS)
    taken: list[Rectangle] = []
    ends = {(way, side): _SETBACK + 1 for side in (1, -1) for way in dice.shuffled(range(4))}
    for count, (way, side) in enumerate([*ends, *ends]):
        if ends[way, side] + _SETBACK > lengths[way]:
            continue
        is_field = count >= 4 and count % 2 == 0
        plan = plans[next(fields if is_field else houses)]
        before, after = _frontage(plan, side)
        for along in range(ends[way, side] + before + dice.below(2), min(lengths[way], STREET - after) + 1, 2):
            dx, dz = turn(side * _SETBACK, along, way)
            lot = Lot(plan, x + dx, z + dz, way + side & 3)
            if not any(map((area := lot.area).meets, taken)):
                taken.append(area.grown(1))
                ends[way, side] = along + after + 2
                yield _Plot(lot, way, along, is_field)
                break


def _frontage(plan: FloorPlan, side: int) -> tuple[int, int]:
    """Blocks of its width on the well's side of its entrance, and on the other."""
    left, right = plan.entrance[0], plan.letters.shape[2] - 1 - plan.entrance[0]
    return (left, right) if side > 0 else (right, left)


def _lamps(ground: Ground, x: int, z: int, lengths: list[int], taken: list[Rectangle]) -> list[Footing]:
    """At the corners of the square, and on alternate sides of each street."""
    post, lots = plan_file("village").plans["lamp_post"], []
    for way, length in enumerate(lengths):
        wanted = [(4, 4), *((2 - 4 * (count & 1), at) for count, at in enumerate(range(12, length + 2, _LAMP_GAP)))]
        for aside, along in wanted:
            for dx, dz in (turn(aside, along + shift, way) for shift in (0, -2)):
                if not any(map(Rectangle(x + dx, z + dz, x + dx, z + dz).meets, taken)):
                    lots.append(Lot(post, x + dx, z + dz, 0))
                    break
    return [footing for footing in survey_lots(ground, lots) if footing]


def _paving(
    dice: Dice, x: int, z: int, streets: list[Rectangle], approaches: list[Rectangle], heights: list[int]
) -> Paving:
    area = Rectangle(x, z, x, z).grown(STREET)
    paved = np.zeros((2 * STREET + 1,) * 2, bool)
    square = Rectangle(x, z, x, z).grown(_SQUARE)
    steps = np.arange(-_SQUARE, _SQUARE + 1) ** 2
    paved[square.slices(*area[:2])] = steps + steps[:, None] <= _SQUARE**2 + 1
    for street in streets:
        part = paved[street.slices(*area[:2])]
        is_worn = dice.percents(part.shape) < 80
        (is_worn if len(part) == 3 else is_worn.T)[1:2] = True  # Only the edges are ragged.
        part |= is_worn
    for approach in approaches:
        paved[approach.slices(*area[:2])] = True
    return Paving(area, paved, min(heights) - 2, max(heights) + 2)
