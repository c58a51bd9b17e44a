"""Finds a place to start in the default terrain: dry, open ground with something to look at."""

import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np

from ecsworld.jit import kernel
from ecsworld.voxel.column import Column
from ecsworld.voxel.layout import AIR, SIZE, Array
from ecsworld.voxel.terrain.base import Spawn
from ecsworld.voxel.terrain.canvas import Paint
from ecsworld.voxel.terrain.land import CONIFER_HEAT, DESERT_HEAT, SEA, land_at, tree_density
from ecsworld.voxel.terrain.noise import Noise

POINTS = 96
"""The survey is this many chunks square, with one sample in the middle of each."""
SIGHT = 9
"""How many samples ahead a view is judged."""
WAYS = ((0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1))
"""Steps in x and z, for each 45 degrees of yaw."""
CLEARING = 7


def find_spawn(noise: Noise, column: Callable[[int, int], Column], ids: Array) -> Spawn:
    middle = SIZE // 2
    clearing = slice(middle - CLEARING, middle + CLEARING)
    views = _best_views(noise)
    while True:
        x, z, way = next(views)
        blocks = column(x, z).dense()
        ground = np.flatnonzero(blocks[:, middle, middle] != AIR)[-1].item()
        if (
            blocks[ground, middle, middle] == ids[Paint.GRASS]
            and (blocks[ground + 3 :, clearing, clearing] == AIR).all()
        ):
            return Spawn((x * SIZE + middle + 0.5, ground + 1, z * SIZE + middle + 0.5), yaw=45.0 * way)


def _best_views(noise: Noise) -> Iterator[tuple[int, int, int]]:
    """Chunks and ways to face, best first, in one survey after another going east."""
    for left in itertools.count(-POINTS // 2, POINTS):
        samples = survey(noise, left, -POINTS // 2, POINTS)
        scores = np.stack([_score(samples, way) for way in WAYS])
        # A stable sort of whole numbers gives the same order on every machine.
        for best in np.argsort(-np.floor(scores * 100), axis=None, kind="stable")[:60]:
            way, z, x = map(int, np.unravel_index(best, scores.shape))
            yield left + SIGHT + x, -POINTS // 2 + SIGHT + z, way


def _score(samples: Array, way: tuple[int, int]) -> Array:
    def ahead(steps: int, aside: int = 0) -> Array:
        steps = round(steps / math.hypot(*way))
        x = SIGHT + max(-SIGHT, min(SIGHT, way[0] * steps - way[1] * aside))
        z = SIGHT + max(-SIGHT, min(SIGHT, way[1] * steps + way[0] * aside))
        return samples[:, z : z + POINTS - 2 * SIGHT, x : x + POINTS - 2 * SIGHT]

    height, trees, heat = ahead(0)
    near = np.stack([ahead(steps, aside) for steps in (1, 2) for aside in (-1, 0, 1)] + [ahead(3)])
    middle = np.stack([ahead(steps, aside) for steps in (3, 4, 5, 6) for aside in (-1, 0, 1)])
    far = np.stack([ahead(steps, aside) for steps in (7, 8, 9) for aside in (-2, 0, 2)])
    score: Array = np.minimum(height - (np.maximum(near[:, 0], SEA) + 20 * near[:, 1]).max(axis=0), 4) * 0.6
    score += np.minimum(height - SEA, 12) * 0.15 - np.abs(near[:, 0] - height + 2).max(axis=0) * 0.25
    score -= np.maximum(middle[:, 0].max(axis=0) - height - 10, 0) * 0.12
    score += np.minimum((middle[:, 0] < SEA).sum(axis=0), 6) * 0.8
    score += np.minimum((middle[:, 1] > 0.3).sum(axis=0) + (far[:, 1] > 0.3).sum(axis=0), 6) * 0.5
    score += np.clip(far[:, 0].max(axis=0) - height, 0, 50) * 0.1
    unfit = (height < SEA + 4) | (trees > 0.1) | (heat < CONIFER_HEAT) | (heat > DESERT_HEAT - 0.1)
    score -= 100 * unfit
    return score


def survey(noise: Noise, left: int, near: int, side: int) -> Array:
    """Height, tree density and heat in the middle of each chunk of a square, indexed [which, z, x]."""
    samples = np.empty((3, side, side))
    _survey(noise, left, near, samples)
    return samples


@kernel
def _survey(noise: Noise, left: int, near: int, out: Array) -> None:
    for z in range(out.shape[1]):
        for x in range(out.shape[2]):
            land = land_at(noise, (left + x) * SIZE + SIZE // 2, (near + z) * SIZE + SIZE // 2)
            out[0, z, x] = land.height
            out[1, z, x] = tree_density(land) * (land.height > SEA + 1)
            out[2, z, x] = land.heat
