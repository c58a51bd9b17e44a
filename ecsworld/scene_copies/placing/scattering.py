"""Picks a scatter's places. It tries the points of one fixed stream in order, and keeps each that is free.

So a higher count only adds places, and something in the way changes only those near it. Saved worlds rely on the
result, which tests/scene_copies/test_places.py pins.
"""

import math
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.scene_copies.placing.crowding import MAX_RATIO, CrowdingMap
from ecsworld.scene_copies.placing.footprints import FootprintGrid, circles
from ecsworld.scene_copies.placing.hashing import fractions
from ecsworld.scene_copies.placing.site_rules import CAUSES, SiteRules
from ecsworld.voxel.terrain.ground_survey import CLEAR

_X, _Z, _TURN, _SIZE = range(_LANES := 4)
_GRAIN = 1024
"""Places are whole multiples of one over this, so no platform's rounding can matter."""
_MIN_TRIES, _MAX_TRIES, _TRIES_PER_COPY = 200_000, 3_000_000, 64
_MAX_FRUITLESS_TRIES = 20_000
_CROWDED_TRIES = 16
"""For each copy that is kept. After that many, a CrowdingMap is worth making."""
_MIN_BATCH, _SLICE = 64, 8192
_SAMPLE = 2000
_NOTABLE_SHARE = 0.02


@dataclass(frozen=True, slots=True)
class ScatterRequest:
    pattern: int
    count: int
    x: float
    z: float
    radius: float
    spacing: float | None
    """None keeps the copies' own footprints apart."""
    footprint: float
    height: float
    """The radius and the height of a copy of size 1."""
    sizes: tuple[float, float]


class Places(NamedTuple):
    """Each has a row for each copy."""

    numbers: Array
    """Its place in the stream."""
    x: Array
    z: Array
    sizes: Array
    ground: Array

    def at(self, rows: Array | slice) -> "Places":
        return Places(*(each[rows] for each in self))


def turns_of(request: ScatterRequest, places: Places) -> Array:
    """Radians about y."""
    return fractions(request.pattern, places.numbers * _LANES + _TURN) * math.tau


def scatter(request: ScatterRequest, rules: SiteRules) -> Generator[None, None, Places]:
    """It returns fewer than the count if no more fit. It yields often, so that it can be spread over frames."""
    kept, tried = _candidates(request, 0, 0), 0
    widest = float(_own_radii(request, np.array(request.sizes)).max())
    # With about one try for each copy that could fit, and then doubling, few tries of a batch can clash.
    first_batch = (request.radius / widest) ** 2 / 2 if widest > 1e-9 else math.inf
    most = min(max(_TRIES_PER_COPY * request.count, _MIN_TRIES), _MAX_TRIES)
    crowding = None
    while (lacking := request.count - len(kept.x)) > 0 and tried < most:
        if tried - (kept.numbers[-1] if len(kept.x) else 0) > _MAX_FRUITLESS_TRIES:
            break
        expected = 1.1 * lacking * (tried / max(len(kept.x), 1) if tried else 4 / math.pi)
        batch = int(max(min(expected, max(tried, min(first_batch, _SLICE)), most - tried), tried / 16, _MIN_BATCH))
        taken = FootprintGrid(_own_circles(request, kept), widest)
        if tried > max(_CROWDED_TRIES * len(kept.x), _SLICE) and request.radius < MAX_RATIO * widest:
            crowding = crowding or CrowdingMap(request.x, request.z, request.radius, widest)
            yield from crowding.add(taken.footprints[crowding.count :])
        free = []
        for start in range(tried, tried + batch, _SLICE):
            found = _candidates(request, start, min(start + _SLICE, tried + batch))
            if crowding is not None:
                found = found.at(crowding.may_fit(found.x, found.z, _own_radii(request, found.sizes)))
            if widest:
                crowded = taken.touching(found.x, found.z, _own_radii(request, found.sizes))[0]
                found = found.at(np.bincount(crowded, minlength=len(found.x)) == 0)
            states, ground = yield from _judge(request, rules, found)
            free.append(found._replace(ground=ground).at(states == CLEAR))
            yield
        found = _joined(free)
        kept = _joined([kept, found.at(_first_come(request, found, widest)).at(slice(lacking))])
        tried += batch
    return kept


def explain_shortfall(request: ScatterRequest, rules: SiteRules, fitted: int) -> Generator[None, None, str]:
    states, _ = yield from _judge(request, rules, _candidates(request, 0, _SAMPLE))
    shares = np.bincount(states, minlength=max(CAUSES) + 1) / max(len(states), 1)
    ranked = sorted((cause for cause in CAUSES if shares[cause] >= _NOTABLE_SHARE), key=lambda cause: -shares[cause])
    causes = [f"{shares[cause]:.0%} {rules.describe(cause)}" for cause in ranked]
    message = f"Only {fitted:,} of the {request.count:,} fit." if fitted else f"None of the {request.count:,} fit."
    if causes:
        message += f" Of the ground within {request.radius:,.10g} blocks, {', '.join(causes)}."
    if not fitted:
        return f"{message} Change position{', on' if rules.on else ''} or radius."
    if request.spacing == 0 or not (request.spacing or request.footprint):
        return f"{message} Raise radius, or lower count."
    if request.spacing is None:
        return f"{message} Their footprints fill the room. Raise radius, lower count, or give a small spacing."
    advice = "Raise radius, or lower count or spacing."
    return f"{message} At a spacing of {request.spacing:,.10g} there is no more room. {advice}"


def _judge(request: ScatterRequest, rules: SiteRules, found: Places) -> Generator[None, None, tuple[Array, Array]]:
    return rules.judge(found.x, found.z, request.footprint * found.sizes, request.height * found.sizes)


def _candidates(request: ScatterRequest, start: int, end: int) -> Places:
    """The points of the stream that lie within the radius."""
    numbers = np.arange(start, end)
    x, z = (
        np.rint((middle + (2 * fractions(request.pattern, numbers * _LANES + lane) - 1) * request.radius) * _GRAIN)
        / _GRAIN
        for middle, lane in ((request.x, _X), (request.z, _Z))
    )
    dx, dz = x - request.x, z - request.z
    inside = (dx * dx + dz * dz <= request.radius**2) & (np.maximum(np.abs(x), np.abs(z)) < WORLD_LIMIT)
    numbers, (smallest, largest) = numbers[inside], request.sizes
    sizes = smallest + (largest - smallest) * fractions(request.pattern, numbers * _LANES + _SIZE)
    return Places(numbers, x[inside], z[inside], sizes, np.zeros(len(numbers)))


def _own_radii(request: ScatterRequest, sizes: Array) -> Array:
    return request.footprint * sizes if request.spacing is None else np.full(len(sizes), request.spacing / 2)


def _own_circles(request: ScatterRequest, places: Places) -> Array:
    return circles(places.x, places.z, _own_radii(request, places.sizes), 0, 0)


def _first_come(request: ScatterRequest, places: Places, widest: float) -> Array:
    """Which are kept, if each is tried in turn against those kept before it."""
    kept = np.ones(len(places.x), bool)
    if not widest:
        return kept
    own = _own_circles(request, places)
    later, earlier = FootprintGrid(own, widest).touching(places.x, places.z, own["margin"])
    later, earlier = later[earlier < later], earlier[earlier < later]
    while len(later):
        # One that waits for no earlier one is kept for good, and those that touch it are dropped.
        waiting = np.bincount(later, minlength=len(kept)) > 0
        kept[later[~waiting[earlier]]] = False
        undecided = kept[later] & kept[earlier]
        later, earlier = later[undecided], earlier[undecided]
    return kept


def _joined(parts: list[Places]) -> Places:
    return Places(*map(np.concatenate, zip(*parts, strict=True)))
