"""Reads the ground of any landscape at many points at once."""

from collections.abc import Collection, Generator
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.liquids import LIQUID_HEIGHT
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, HEIGHT, SIZE, Key
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.ground_survey import CLEAR, MAX_STEP, STEEP, TRUNK, UNKNOWN, WET, survey_ground
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.version_2 import sites_of

NO_FLOOR = UNKNOWN + 1
"""There is no ground, or the height that was asked for is inside a block."""
_PILLAR = np.dtype([("top", np.float32), ("block", np.uint16), ("ceiling", np.uint16), ("trunk", bool)])
_AROUND = np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])
_SIDES = slice(1, 5)
_OPEN_SKY = 0xFFFF
_MAX_CACHED_CHUNKS = 40_000
_KEY_SPAN = 1 << 32


class Sites(NamedTuple):
    """Each has a row for each point."""

    state: Array
    """CLEAR, WET, STEEP, TRUNK or NO_FLOOR. The others hold only where it is CLEAR."""
    top: Array
    block: Array
    ceiling: Array


class GroundSampler:
    """The ground is the top of the highest solid or liquid block that is no part of a tree, as in Landscape.surface.

    With `below`, it is the first that lies under that height. The methods yield after each chunk that they generate.
    """

    def __init__(self, landscape: Landscape, below: float | None = None) -> None:
        self._landscape, self._below = landscape, below
        self._rows: dict[int, int] = {}
        self._pillars = np.zeros((0, SIZE, SIZE), _PILLAR)
        self._used = 0
        self._last: ChunkColumn | None = None
        self._tops = self._is_liquid = self._is_trunk = np.zeros(0)

    def pillars(self, x: Array, z: Array) -> Generator[None, None, Array]:
        """At whole x and z: `top`, which is NaN with no ground, its `block`, the `ceiling`, and any `trunk` on it."""
        if len(self._rows) > _MAX_CACHED_CHUNKS:
            self._rows, self._used, self._last = {}, 0, None
        codes, places = np.unique(chunk_codes(x, z), return_inverse=True)
        for code in codes.tolist():
            if code not in self._rows:
                self._rows[code] = self._read(self._landscape.column(key_of(code)))
                yield
        rows = np.array([self._rows[code] for code in codes.tolist()], np.int64)[places.reshape(x.shape)]
        found: Array = self._pillars[rows, z & 15, x & 15]
        return found

    def sites(self, x: Array, z: Array) -> Generator[None, None, Sites]:
        """At whole x and z. A site has a TRUNK if one stands on it or on any of the eight blocks around it."""
        around = yield from self.pillars(x[:, None] + _AROUND[:, 0], z[:, None] + _AROUND[:, 1])
        here = around[:, 0]
        level = (np.abs(around["top"][:, _SIDES] - here["top"][:, None]) <= MAX_STEP).all(axis=1)
        self._update_tables()
        faults = np.isnan(here["top"]), self._is_liquid[here["block"]], ~level, around["trunk"].any(axis=1)
        state = np.select(faults, (NO_FLOOR, WET, STEEP, TRUNK), CLEAR)
        return Sites(state, here["top"].astype(float), here["block"].copy(), here["ceiling"].astype(float))

    def surveyed_sites(
        self, x: Array, z: Array, changed: Array, doubtful: Collection[int] = ()
    ) -> Generator[None, None, Sites]:
        """sites, for points that lie far apart. It generates few chunks, if the terrain can be read without them.

        changed has the chunk_codes where the landscape differs from its terrain. Those are read from their chunks, and
        so is a doubtful block.
        """
        terrain = self._landscape.terrain
        if self._below is not None or not isinstance(terrain, DefaultTerrain):
            return (yield from self.sites(x, z))
        state, top, block = survey_ground(terrain, x, z)
        found = Sites(state, top, block, np.full(len(x), float(_OPEN_SKY)))
        # What changes a chunk lists those beside it too, so a point's own chunk tells.
        unsure = (state == UNKNOWN) | np.isin(codes := chunk_codes(x, z), changed)
        if (built := sites_of(terrain)) is not None:
            unsure |= np.isin(codes, [code for code in np.unique(codes).tolist() if built.changes(*key_of(code))])
        rows = np.flatnonzero(unsure | ((state == CLEAR) & np.isin(block, list(doubtful))))
        for whole, part in zip(found, (yield from self.sites(x[rows], z[rows])), strict=True):
            whole[rows] = part
        return found

    def _read(self, column: ChunkColumn | None) -> int:
        """Adds a chunk's pillars, and returns their row. A flat terrain gives the same chunk every time."""
        if column is None or column is not self._last:
            if self._used == len(self._pillars):
                self._pillars = np.resize(self._pillars, (2 * self._used + 16, SIZE, SIZE))
            self._fill(self._pillars[self._used], column or ChunkColumn.uniform(AIR))
            self._used, self._last = self._used + 1, column
        return self._used - 1

    def _fill(self, pillars: Array, column: ChunkColumn) -> None:
        self._update_tables()
        used = SIZE * (int(np.flatnonzero(column.table != ~AIR).max(initial=0)) + 1)
        cells = column.dense()[:used]
        end = used if self._below is None else int(np.clip(np.floor(self._below) + 1, 0, used))
        z, x = np.indices((SIZE, SIZE))
        y = np.full((SIZE, SIZE), -1)
        # A section at a time, since the ground is seldom far under the treetops.
        for high in range(end, 0, -SIZE):
            firm = self._tops.take(cells[max(high - SIZE, 0) : high][::-1]) > 0
            y = np.where((y < 0) & firm.any(axis=0), high - 1 - firm.argmax(axis=0), y)
            if y.min() >= 0:
                break
        pillars["block"] = block = cells[y, z, x]
        top = np.where(y < 0, np.nan, y + self._tops[block])
        pillars["top"] = top if self._below is None else np.where(top <= self._below, top, np.nan)
        pillars["trunk"] = self._is_trunk[cells[np.minimum(y + 1, used - 1), z, x]] & (y + 1 < min(used, HEIGHT))
        pillars["ceiling"] = _OPEN_SKY
        if end < used:
            firm = self._tops.take(cells[end:]) > 0
            pillars["ceiling"] = np.where(firm.any(axis=0), end + firm.argmax(axis=0), _OPEN_SKY)

    def _update_tables(self) -> None:
        """By block id. Generating a chunk may have added states."""
        states = self._landscape.states
        if len(self._tops) != len(states):
            liquid = np.array([bool(state.type.liquid) for state in states])
            tops = [0 if it.type.tree else max((box[4] for box in it.collision), default=0) for it in states]
            self._tops = np.where(liquid, LIQUID_HEIGHT / SIZE, tops).astype(np.float32)
            self._is_liquid = liquid
            self._is_trunk = np.array([state.type.tree and state.type.draw != "foliage" for state in states])


def codes_of(keys: Collection[Key]) -> Array:
    return chunk_codes(*(np.array(list(keys), np.int64).reshape(-1, 2) * SIZE).T)


def chunk_codes(x: Array, z: Array) -> Array:
    """A number for the chunk of each block."""
    codes: Array = (x >> 4) * _KEY_SPAN + ((z >> 4) + _KEY_SPAN // 2)
    return codes


def key_of(code: int) -> Key:
    return code // _KEY_SPAN, code % _KEY_SPAN - _KEY_SPAN // 2
