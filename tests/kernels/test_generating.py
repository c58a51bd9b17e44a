"""Runs the generators' kernels, chiefly so that the run with bounds checks takes them in."""

import os

import numpy as np
import pytest
from voxel_scenes import BLOCKS

from ecsworld.jit import routine
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain


@pytest.mark.parametrize("terrain", [DefaultTerrain, ClassicTerrain])
def test_columns_hold_known_blocks_out_to_the_edge_of_the_world(terrain):
    random = np.random.default_rng(0)
    for seed in (0, -(2**63), 2**63 - 1):
        generator = terrain(seed, BLOCKS.id)
        for x, z in [*random.integers(-300, 300, (60, 2)).tolist(), (1_875_000, -1_875_000)]:
            cells = generator.column(x, z).dense()
            assert cells[0].all() and cells.max() < len(BLOCKS.states)


def test_bounds_are_checked_when_that_is_asked_for():
    if os.environ.get("NUMBA_BOUNDSCHECK") != "1":
        return
    import numba

    read = routine(lambda array, index: array[index])
    with pytest.raises(IndexError):
        numba.njit(lambda array: read(array, len(array)))(np.zeros(8)[:4])
