"""Bodies that are near each other, with the blocks and props around them. Each region is stepped by itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from ecsworld.core.time import STEP
from ecsworld.maths import Array, Cell
from ecsworld.rigid_bodies.boxes import touching, touching_any
from ecsworld.rigid_bodies.events import Collided
from ecsworld.rigid_bodies.forces import apply_forces
from ecsworld.rigid_bodies.impacts import impacts
from ecsworld.rigid_bodies.land import TILE, BlockReader, BlockTiles
from ecsworld.rigid_bodies.library import rapier
from ecsworld.rigid_bodies.obstacle_props import ObstacleProps
from ecsworld.rigid_bodies.obstacles import Obstacles
from ecsworld.rigid_bodies.space import RapierSpace
from ecsworld.rigid_bodies.table import NO_ROWS, NO_SPAN, RigidTable

_MARGIN = 1.0
"""Blocks around a body's path that are made ready, since a hit may change that path during a step."""
_CONTACT = np.repeat([-0.1, 0.1], 3)
_SPARE_TILES = 256
_PLACES = np.array([(1 << 47) - (1 << 10), (1 << 31) - (1 << 5), (1 << 15) - 1, 1 << 10, 1 << 5, 1])
"""Packs a span of tiles, as its low corner and its size, into one number. That may wrap round."""
_UNLOADED, _DRY, _LIQUID = range(3)


class RigidRegion:
    def __init__(self, table: RigidTable, origin: Array, reader: BlockReader | None, props: ObstacleProps) -> None:
        self._table = table
        self.space = RapierSpace(table, origin)
        self.land = BlockTiles(self.space, reader)
        self._obstacles = Obstacles(self.space, self.land, props)
        self.awake = NO_ROWS
        self._woken: set[int] = set()
        self._removed: list[int] = []
        self._rows: Array | None = None
        self._changed_boxes: list[Array] = []
        self._spans: dict[int, int] = {}
        """What each span of tiles holds, of those that have been made ready."""
        self._bounds = [np.inf] * 3 + [-np.inf] * 3
        """Of all the tiles that have been asked for."""
        self._tile_limit = _SPARE_TILES
        self._events = rapier.ChannelEventCollector()

    @property
    def rows(self) -> Array:
        if self._rows is None:
            self._rows = np.fromiter(self.space.bodies, np.int64)
        return self._rows

    @property
    def is_idle(self) -> bool:
        return not (len(self.awake) or self._woken or self._removed or self._obstacles.moving)

    def add(self, row: int) -> None:
        self.space.add(row)
        self._table.reaches[row], self._rows = self._table.boxes[row], None
        self._woken.add(row)

    def remove(self, row: int) -> None:
        self.space.remove(row)
        self._rows = None
        self._woken.discard(row)
        self._removed.append(row)
        self.wake_in(self._table.boxes[row])

    def wake(self, row: int) -> None:
        self.space.bodies[row].wake_up()
        self._woken.add(row)

    def wake_in(self, box: Array) -> None:
        """Before the next step, wakes the bodies that touch a box."""
        self._changed_boxes.append(box + _CONTACT)

    def blocks_changed(self, box: Sequence[float]) -> None:
        if self.land.mark_stale(box):
            self.wake_in(np.array(box))

    def chunk_changed(self, box: Sequence[float]) -> None:
        """A chunk has been loaded or unloaded, so the bodies that reach it may have to start or stop waiting."""
        low, high = self._bounds[:3], self._bounds[3:]
        if box[0] <= high[0] and box[3] >= low[0] and box[2] <= high[2] and box[5] >= low[2]:
            self.land.mark_stale(box)
            self._spans.clear()
            for row in self.rows[touching(self._table.reaches[self.rows], np.array(box))].tolist():
                self.wake(row)

    def take_changes(self, prop_rows: Array, lag: float) -> None:
        """Follows the blocks and the props, and wakes the bodies that they disturb."""
        if self.land.refresh():
            self._spans.clear()
        if len(prop_rows) and len(rows := self._obstacles.concerned(prop_rows, np.array(self._bounds))):
            self._obstacles.update(rows, self._table.reaches.take(self.rows, axis=0), lag)
            for box in self._obstacles.disturbed:
                self.wake_in(box)
        if self._changed_boxes:
            self._obstacles.disturbed.clear()
            for row in touching_any(self._table.boxes, self.rows, np.array(self._changed_boxes)).tolist():
                self.wake(row)
            self._changed_boxes.clear()

    def take_active(self) -> tuple[Array, bool]:
        """The bodies that the next step may move, and whether any has just been woken."""
        rows = self.awake
        if self._removed:
            rows = rows[~np.isin(rows, self._removed)]
        if self._woken:
            rows = np.union1d(rows, np.fromiter(self._woken, np.int64))
        any_woken = bool(self._woken)
        self.awake, self._removed, self._woken = rows, [], set()
        return rows, any_woken

    def prepare(self, rows: Array, must_wait: Array, lag: float) -> Array:
        """Gives Rapier all that some bodies can reach in a step. Returns those that need not wait."""
        table = self._table
        boxes, motions = table.boxes.take(rows, axis=0), table.velocities.values.take(rows, axis=0) * STEP
        boxes += np.hstack([np.minimum(motions, 0) - _MARGIN, np.maximum(motions, 0) + _MARGIN])
        table.reaches[rows] = boxes
        holds = self._surroundings(rows, boxes)
        self._obstacles.add_reached(boxes, lag)
        self._obstacles.disturbed.clear()
        waits = must_wait | (holds == _UNLOADED)
        changed = waits != table.waiting[rows]
        for row, value in zip(rows[changed].tolist(), waits[changed].tolist(), strict=True):
            self.space.set_waiting(row, value)
        rows = rows[~waits]
        self.space.sweep_if_fast(rows)
        apply_forces(table, self.space, self.land, rows, holds[~waits] == _LIQUID)
        if len(self.land.tiles) > self._tile_limit:
            self._drop_distant()
        return np.asarray(rows)

    def step(self, rows: Array, lag: float, reports: bool) -> tuple[Array, list[Collided]]:
        """Steps, once rows have been prepared. Returns the bodies that have moved, and their hits if it reports."""
        if not (len(rows) or self._obstacles.moving):
            self.awake = NO_ROWS
            return NO_ROWS, []
        self._obstacles.advance(lag)
        self.space.world.event_handler = self._events if reports else None  # type: ignore[assignment]
        self.space.world.step()
        hits = impacts(self._table, self.space, self._events.drain_contact_force_events()) if reports else []
        self.awake = self.space.awake_rows()
        moved = rows if np.array_equal(rows, self.awake) else np.union1d(rows, self.awake)
        if len(moved):
            self.space.read(moved)
        return moved, hits

    def _surroundings(self, rows: Array, reaches: Array) -> Array:
        """Makes the tiles that bodies reach, and returns what those hold. Few bodies reach new ones in a step."""
        table, known, spans = self._table, self._spans, _spans_of(reaches)
        if not known:
            table.span_codes[self.rows] = NO_SPAN
        codes = spans @ _PLACES
        changed = np.flatnonzero(codes != table.span_codes[rows])
        if len(changed):
            listed = codes[changed].tolist()
            for code, index in zip(listed, changed.tolist(), strict=True):
                if code not in known:
                    known[code] = self._make_ready(spans[index].tolist())
            table.span_codes[rows], table.surroundings[rows[changed]] = codes, list(map(known.__getitem__, listed))
        return table.surroundings.take(rows)

    def _make_ready(self, span: list[int]) -> int:
        holds = _DRY
        for key in _tiles_of(span):
            if (tile := self.land.tiles.get(key)) is None:
                low, high = [part * TILE for part in key], [part * TILE + TILE for part in key]
                self._bounds = [*map(min, self._bounds[:3], low), *map(max, self._bounds[3:], high)]
                if (tile := self.land.load(key)) is None:
                    return _UNLOADED
                self._obstacles.add_within([*low, *high])
            holds = _LIQUID if tile.has_liquid else holds
        return holds

    def _drop_distant(self) -> None:
        spans = np.unique(_spans_of(self._table.reaches[self.rows]), axis=0).tolist()
        self.land.keep_only({key for span in spans for key in _tiles_of(span)})
        self._obstacles.drop_distant()
        self._spans.clear()
        self._tile_limit = 2 * len(self.land.tiles) + _SPARE_TILES


def _spans_of(boxes: Array) -> Array:
    """The first and the last tile that each box touches."""
    return np.floor(boxes / TILE).astype(np.int64)


def _tiles_of(span: list[int]) -> Iterator[Cell]:
    return product(range(span[0], span[3] + 1), range(span[1], span[4] + 1), range(span[2], span[5] + 1))
