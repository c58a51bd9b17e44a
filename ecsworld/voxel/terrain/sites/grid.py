"""Chooses the sites. Each square of land has at most one, which lies wholly inside it."""

import itertools
import math
import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import SIZE, Key
from ecsworld.voxel.terrain.sites.dice import Dice
from ecsworld.voxel.terrain.sites.dungeon import plan_dungeon
from ecsworld.voxel.terrain.sites.ground import UNFIT, Ground
from ecsworld.voxel.terrain.sites.ruin import plan_ruin
from ecsworld.voxel.terrain.sites.site import Site, SiteChunk, chunks_of
from ecsworld.voxel.terrain.sites.village import plan_village

CHUNKS = 16
"""Along a square."""
SQUARE = CHUNKS * SIZE
SEARCH = 3000
"""The furthest that `nearest` looks."""
_PLANNERS = {"village": plan_village, "ruin": plan_ruin, "dungeon": plan_dungeon}
_REACHES = {"village": 4, "ruin": 2, "dungeon": 2}
"""Chunks from its middle within which a site changes anything, the felling of trees included."""
_TRIES = 3
_HOME_SQUARES = 2
_HIGHEST = 180
_AROUND = [(dx, dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1) if dx or dz]
_WET_COST = 10
"""Water nearby counts as a rise of this many blocks, and no rise counts as more."""
_MAX_ROUGHNESS = {1: 64, 2: 80}
"""By the rings of corners around a place, the most that their rises from it may add up to."""
_CACHED_SQUARES = 2048


class _Square(NamedTuple):
    site: Site | None
    chunks: dict[Key, SiteChunk]


class SiteGrid:
    def __init__(self, seed: int, ground: Ground, untouched: int) -> None:
        """No block changes whose x and z are both within `untouched` of the origin."""
        self._seed, self._ground, self._untouched = seed, ground, untouched
        self._squares: dict[Key, _Square] = {}
        self._planning = threading.Lock()

    def site_in(self, square: Key) -> Site | None:
        return self._square(square).site

    def changes(self, x: int, z: int) -> bool:
        """Whether a site may change that chunk, or the blocks just beside it."""
        return self._chunk(x, z) is not None

    def tree_limits(self, x: int, z: int, limits: Array | None) -> Array | None:
        """Those to generate a chunk with, so that no tree meets a building."""
        chunk = self._chunk(x, z)
        return limits if chunk is None else chunk.tree_limits(limits, self._ground.tree_reach)

    def built(self, x: int, z: int, land: ChunkColumn) -> ChunkColumn:
        chunk = self._chunk(x, z)
        return land if chunk is None else chunk.built(land)

    def nearest(self, kind: str, x: float, z: float) -> Site | None:
        """None if there is none within SEARCH blocks."""
        best, least = None, float(SEARCH)
        for gap, square in sorted(_squares_around(x, z)):
            if gap > least:
                break
            if kind == "village" and not self._may_have_village(square):
                continue
            site = self.site_in(square)
            if site and site.kind == kind and (distance := math.dist(site.position[::2], (x, z))) <= least:
                best, least = site, distance
        return best

    def _chunk(self, x: int, z: int) -> SiteChunk | None:
        return self._square((x // CHUNKS, z // CHUNKS)).chunks.get((x, z))

    def _square(self, key: Key) -> _Square:
        if (square := self._squares.get(key)) is None:
            # Workers reach a new square together, and only one need plan it.
            with self._planning:
                if (square := self._squares.get(key)) is None:
                    site = self._plan(key)
                    square = _Square(site, chunks_of(site, self._ground.tree_reach) if site else {})
                    if len(self._squares) >= _CACHED_SQUARES:
                        del self._squares[next(iter(self._squares))]
                    self._squares[key] = square
        return square

    def _may_have_village(self, square: Key) -> bool:
        """Every other square round the origin, so that a new player has one to walk to, and every fourth beyond."""
        x, z = square
        is_near = max(x, ~x, z, ~z) < _HOME_SQUARES
        return (x + z + self._seed) % 2 == 0 and (is_near or x % 2 == 0)

    def _plan(self, square: Key) -> Site | None:
        furthest = max(max(abs(each * SQUARE), abs(each * SQUARE + SQUARE - 1)) for each in square)
        if not self._untouched < furthest < WORLD_LIMIT:
            return None
        dice, (x0, z0) = Dice(self._seed, *square), (square[0] * CHUNKS, square[1] * CHUNKS)
        heights = self._ground.overview(x0 + 1, z0 + 1, CHUNKS - 1)
        for kind in ["village"] * self._may_have_village(square) + [dice.choice(("ruin", "dungeon"))]:
            reach = _REACHES[kind]
            places = _places(heights, dice, x0, z0, reach)
            allowed = (place for place in places if (max(map(abs, place)) - reach) * SIZE > self._untouched)
            for x, z in itertools.islice(allowed, _TRIES):
                if site := _PLANNERS[kind](self._ground, dice, x * SIZE, z * SIZE, self._ground.climate(x, z)):
                    return site
        return None


def _places(heights: Array, dice: Dice, x0: int, z0: int, reach: int) -> Iterator[Key]:
    """The dry chunk corners that lie `reach` chunks inside a square, the gentlest first. heights starts one inside."""
    count, spread = CHUNKS + 1 - 2 * reach, reach // 2

    def beside(dx: int, dz: int) -> Array:
        return heights[reach - 1 + dz :, reach - 1 + dx :][:count, :count]

    middle = beside(0, 0)
    around = np.array([beside(dx * far, dz * far) for far in range(1, spread + 1) for dx, dz in _AROUND])
    roughness = np.where(around == UNFIT, _WET_COST, np.minimum(abs(around - middle), _WET_COST)).sum(axis=0)
    # Chance decides between places that are much alike, or every site would be on the flattest shore.
    scores = roughness * 10 + dice.percents(middle.shape)
    is_fit = (middle != UNFIT) & (middle <= _HIGHEST) & (roughness <= _MAX_ROUGHNESS[spread])
    for place in np.flatnonzero(is_fit)[np.argsort(scores[is_fit], kind="stable")].tolist():
        yield x0 + reach + place % count, z0 + reach + place // count


def _squares_around(x: float, z: float) -> Iterator[tuple[float, Key]]:
    """Each that lies within SEARCH blocks along both axes, after its distance."""
    xs, zs = (range(int(at - SEARCH) // SQUARE, int(at + SEARCH) // SQUARE + 1) for at in (x, z))
    for square in itertools.product(xs, zs):
        gaps = (max(abs((index + 0.5) * SQUARE - at) - SQUARE / 2, 0) for index, at in zip(square, (x, z), strict=True))
        yield math.hypot(*gaps), square
