"""Keeps track of the props that look large enough to be drawn with the far land."""

import math
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from ecsworld.ecs.pages import PAGE
from ecsworld.ecs.rows import grown
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.props.assets import ModelAsset
from ecsworld.props.poses import REST
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.props.instances import Batches, PropInstances
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT
from ecsworld.voxel.horizon.far_props import (
    COST,
    GRADES,
    GRADES_PER_OCTAVE,
    SHAPE_FIELDS,
    SLACK,
    PropArrays,
    grade_props,
)

MAX_TRIANGLES, MAX_PRIMITIVES, MAX_DRAWS = 600_000, 6000, 240
"""Any one of these uses up the budget. They count all around the eye, so that turning changes nothing."""
MAX_SHARE = 0.2
"""One prop counts for no more of the budget than this, so a few are drawn however detailed they are."""
SWEEP_FRAMES = 16
"""Every row that is out of date is graded within this many frames."""
CHOOSING_FRAMES = 4
"""Frames between two choices from the grades, unless props have come or gone."""
JUMP = 48.0
"""Blocks. After a longer move of the eye, every row is graded at once."""
OCTAVES_PER_SECOND = 1.0
"""How fast the least apparent size follows the budget."""
_NONE = np.zeros(0, np.int64)


class LargeProps:
    """Rows are graded by pages, when something in the page has changed or the eye has moved."""

    def __init__(
        self, table: PrimitiveTable, instances: PropInstances, batches: Batches, transforms: Transforms
    ) -> None:
        self._table, self._instances, self._batches, self._transforms = table, instances, batches, transforms
        self.rows: Array = _NONE
        """They include all that look larger than least."""
        self.least = 0.0
        """The apparent size at which a prop is gone."""
        self._boxes = WeakKeyDictionary[ModelAsset, tuple[float, ...]]()
        self._shapes, self._draw_costs = np.zeros((0, SHAPE_FIELDS)), np.zeros(0)
        self._grades = np.zeros(0, np.uint8)
        self._costs, self._best = np.zeros((0, GRADES)), np.zeros((0, 0), np.uint8)
        """By page, as grade_props writes them."""
        self._pages: set[int] = set()
        """Those with a large prop."""
        self._stale: dict[int, None] = {}
        self._eye: tuple[float, ...] = (math.inf,) * 3
        self._graded_for: object = None
        self._affordable = self._eased = 0.0
        """The lowest grade within the budget, and the one in use."""
        self._listed_for: int | None = None
        self._frames, self._is_regraded = 0, False

    @property
    def arrays(self) -> PropArrays:
        table, instances, transforms = self._table, self._instances, self._transforms
        by_row = instances.passes, instances.batch_ids, table.transform_rows, table.boxes
        return PropArrays(*by_row, transforms.bases, transforms.origins, self._shapes)

    def update(self, eye: Array, ranges: tuple[float, float], smallest: float, budget: float, dt: float) -> None:
        """smallest is the apparent size that is too small to see. With no time passing, nothing is left for later."""
        if self._batches.added or not len(self._shapes):
            self._measure_batches()
        instances, moved = self._instances, math.dist(eye.tolist(), self._eye)
        pages = -(-instances.end // PAGE)
        is_new = self._graded_for != (ranges, budget)
        if is_new or moved > SLACK / 2 or (moved and not dt):
            self._eye, self._graded_for = tuple(eye.tolist()), (ranges, budget)
            self._stale.update(dict.fromkeys(range(pages)))
        self._stale.update(dict.fromkeys(instances.moved_pages))
        at_once = not dt or moved > JUMP
        self._frames += 1
        chooses = at_once or bool(instances.restyled_pages) or not self._frames % CHOOSING_FRAMES
        share = pages if at_once else math.ceil(pages / SWEEP_FRAMES) * (chooses or pages > 1)
        if due := instances.restyled_pages.union(islice(self._stale, share)):
            self._is_regraded |= self._grade(due, eye, ranges)
        instances.moved_pages.clear()
        instances.restyled_pages.clear()
        if chooses and self._is_regraded:
            self._affordable, self._listed_for, self._is_regraded = self._lowest_grade_within(budget), None, False
        visible = GRADES - 1 + GRADES_PER_OCTAVE * math.log2(smallest)
        wanted, step = max(self._affordable, visible), dt * OCTAVES_PER_SECOND * GRADES_PER_OCTAVE
        self._eased = wanted if at_once else max(min(max(wanted, self._eased - step), self._eased + step), visible)
        self.least = 2 ** ((self._eased - GRADES + 1) / GRADES_PER_OCTAVE)
        if (grade := min(max(int(self._eased), 1), GRADES - 1)) != self._listed_for:
            self._listed_for = grade
            self.rows = (self._grades[: instances.end] >= grade).nonzero()[0] if self._pages else _NONE

    def _grade(self, pages: set[int], eye: Array, ranges: tuple[float, float]) -> bool:
        """Returns whether any of them has a large prop, or had."""
        end, arrays, matters = self._instances.end, self.arrays, not pages.isdisjoint(self._pages)
        if len(self._grades) < end:
            count = -(-end // PAGE)
            self._grades = grown(self._grades, count * PAGE)
            self._costs, self._best = grown(self._costs, count), grown(self._best, count)
        limits = *ranges, CLOUD_HEIGHT
        for page in pages:
            self._stale.pop(page, None)
            grades = self._grades[page * PAGE : min((page + 1) * PAGE, end)]
            found = grade_props(arrays, page * PAGE, eye, limits, grades, self._costs[page], self._best[page])
            (self._pages.add if found else self._pages.discard)(page)
        return matters or not pages.isdisjoint(self._pages)

    def _lowest_grade_within(self, budget: float) -> int:
        draws = np.bincount(self._best.max(axis=0), self._draw_costs, GRADES)
        spent = (self._costs.sum(axis=0) / budget + draws)[:0:-1].cumsum()
        return GRADES - int(spent.searchsorted(1.0, "right"))

    def _measure_batches(self) -> None:
        batches, old = self._batches, len(self._shapes)
        numbers, batches.added = batches.added & batches.keys() if old else set(batches), set()
        if (count := max(numbers, default=0) + 1) > old:
            self._shapes, self._draw_costs = grown(self._shapes, count), grown(self._draw_costs, count)
            self._best = np.pad(self._best, ((0, 0), (0, count - old)))
        for number in numbers:
            if (batch := batches[number]).asset not in self._boxes:
                self._boxes[batch.asset] = _measure(batch.asset)
            *box, discount, self._draw_costs[number] = self._boxes[batch.asset]
            self._shapes[number, :COST] = box
            self._shapes[number, COST] = discount * _cost(batch.asset, batch.geometry)


def _cost(asset: ModelAsset, geometry: int) -> float:
    return len(asset.prepared.geometries[geometry].indices) / (3 * MAX_TRIANGLES) + 1 / MAX_PRIMITIVES


def _measure(asset: ModelAsset) -> tuple[float, ...]:
    """The middle and sides of a model at rest, the share of its primitives' cost that counts, and that of a draw."""
    offsets, boxes, parts = asset.poses.offsets[REST], asset.poses.boxes[REST], asset.prepared.parts
    with np.errstate(all="ignore"):  # A part with no vertices has an empty box.
        middles = np.einsum("pij,pj->pi", offsets[:, :3, :3], boxes[:, :3] + boxes[:, 3:]) / 2 + offsets[:, :3, 3]
        halves = np.einsum("pij,pj->pi", np.abs(offsets[:, :3, :3]), boxes[:, 3:] - boxes[:, :3]) / 2
        low, high = np.fmin.reduce(middles - halves), np.fmax.reduce(middles + halves)
        box = np.nan_to_num([*(low + high) / 2, *(high - low)]).tolist()
    cost, draws = sum(_cost(asset, part.geometry) for part in parts), len({part.geometry for part in parts})
    discount = min(MAX_SHARE / (cost + draws / MAX_DRAWS), 1.0)
    return *box, discount, discount / MAX_DRAWS
