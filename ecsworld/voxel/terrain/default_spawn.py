"""Chooses the default terrain's spawn point: dry, open ground with a good view to the north."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np

from ecsworld.jit import kernel
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import AIR, SIZE
from ecsworld.voxel.terrain.land import CONIFER_TEMPERATURE, DESERT_TEMPERATURE, SEA, land_at, tree_density
from ecsworld.voxel.terrain.noise import Noise
from ecsworld.voxel.terrain.palette import Block

POINTS = 200
"""The survey is this many chunks square, with one sample in the middle of each."""
SIGHT = 9
"""How many samples ahead a view is judged."""
CLEARING = 7


def find_spawn(noise: Noise, column_at: Callable[[int, int], ChunkColumn], ids: Array) -> Cell:
    """The position of the feet. column_at generates the chunk whose corner is at a block's x and z."""
    middle = SIZE // 2
    clearing = slice(middle - CLEARING, middle + CLEARING)
    views = _best_views(noise)
    while True:
        x, z = next(views)
        blocks = column_at(x * SIZE, z * SIZE).dense()
        ground = np.flatnonzero(blocks[:, middle, middle] != AIR)[-1].item()
        on_grass = blocks[ground, middle, middle] == ids[Block.GRASS]
        if on_grass and (blocks[ground + 3 :, clearing, clearing] == AIR).all():
            return x * SIZE + middle, ground + 1, z * SIZE + middle


def _best_views(noise: Noise) -> Iterator[tuple[int, int]]:
    """Chunks, best first, in one survey after another going east."""
    for x0 in itertools.count(0, POINTS):
        scores = _score(survey(noise, x0, 0, POINTS))
        # A stable sort of whole numbers gives the same order on every machine.
        for best in np.argsort(-np.floor(scores * 100), axis=None, kind="stable")[:40].tolist():
            z, x = divmod(best, len(scores))
            yield x0 + SIGHT + x, SIGHT + z


def _score(samples: Array) -> Array:
    def ahead(steps: int, aside: int = 0) -> Array:
        x, z = SIGHT + aside, SIGHT - steps
        return samples[:, z : z + POINTS - 2 * SIGHT, x : x + POINTS - 2 * SIGHT]

    height, trees, temperature = ahead(0)
    near = np.stack([ahead(steps, aside) for steps in (1, 2) for aside in (-1, 0, 1)] + [ahead(3)])
    middle = np.stack([ahead(steps, aside) for steps in (3, 4, 5, 6) for aside in (-1, 0, 1)])
    far = np.stack([ahead(steps, aside) for steps in (7, 8, 9) for aside in (-2, 0, 2)])
    score: Array = np.minimum(height - (np.maximum(near[:, 0], SEA) + 20 * near[:, 1]).max(axis=0), 4) * 0.6
    score += np.minimum(height - SEA, 12) * 0.15 - np.abs(near[:, 0] - height + 2).max(axis=0) * 0.25
    score -= np.maximum(middle[:, 0].max(axis=0) - height - 10, 0) * 0.12
    score += np.minimum((middle[:, 0] < SEA).sum(axis=0), 6) * 0.8
    score += np.minimum((middle[:, 1] > 0.3).sum(axis=0) + (far[:, 1] > 0.3).sum(axis=0), 6) * 0.5
    score += np.clip(far[:, 0].max(axis=0) - height, 0, 50) * 0.1
    score += np.minimum(middle[:, 1].sum(axis=0), 3) * 0.5
    harsh = (temperature < CONIFER_TEMPERATURE) | (temperature > DESERT_TEMPERATURE - 0.1)
    score -= 100 * (harsh | (height < SEA + 4) | (trees > 0.1))
    return score


def survey(noise: Noise, x0: int, z0: int, side: int) -> Array:
    """Height, tree density and temperature in the middle of each chunk of a square, indexed [which, z, x]."""
    samples = np.empty((3, side, side))
    _survey(noise, x0, z0, samples)
    return samples


@kernel
def _survey(noise: Noise, x0: int, z0: int, out: Array) -> None:
    for z in range(out.shape[1]):
        for x in range(out.shape[2]):
            land = land_at(noise, (x0 + x) * SIZE + SIZE // 2, (z0 + z) * SIZE + SIZE // 2)
            out[0, z, x] = land.height
            out[1, z, x] = tree_density(land) * (land.height > SEA + 1)
            out[2, z, x] = land.temperature
