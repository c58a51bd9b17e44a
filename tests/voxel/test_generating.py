"""Runs the generators' kernels, chiefly so that the run with bounds checks takes them in."""

import math

import numpy as np
import pytest
from voxel_scenes import BLOCKS

from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2


@pytest.mark.parametrize("terrain", [DefaultTerrain, DefaultTerrain2, ClassicTerrain])
def test_columns_hold_known_blocks_out_to_the_edge_of_the_world(terrain):
    random = np.random.default_rng(0)
    for seed in (0, -(2**63), 2**63 - 1):
        generator = terrain(seed, BLOCKS.id)
        for x, z in [*random.integers(-300, 300, (60, 2)).tolist(), (1_875_000, -1_875_000)]:
            cells = generator.column(x, z).dense()
            assert cells[0].all() and cells.max() < len(BLOCKS.states)


@pytest.mark.parametrize(("seed", "x", "z"), [(0, 0, 0), (7, -1, 3), (-5, 625_000, -625_000)])
def test_classic_is_four_octaves_of_public_opensimplex_under_water_up_to_64(seed, x, z):
    # Imported after the generators, which point its kernels at our cache.
    from opensimplex import OpenSimplex

    cells, noise = ClassicTerrain(seed, BLOCKS.id).column(x, z).dense(), OpenSimplex(seed)
    for step in range(16):
        at = x * 16 + step, z * 16 + 15 - step
        top = math.floor(64 + 16 * sum(noise.noise2(*(0.03 * 2**n * part for part in at)) / 2**n for n in range(4)))
        expected = ["dirt"] * top + (["grass"] if top >= 64 else ["dirt"] + ["water"] * (64 - top))
        assert [BLOCKS.states[block].type.name for block in np.trim_zeros(cells[:, 15 - step, step], "b")] == expected
