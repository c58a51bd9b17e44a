"""The heights of the land's shadows, against rays that are marched one by one."""

import math

import numpy as np
import pytest

from ecsworld.voxel.horizon.quadtree import select_tiles
from ecsworld.voxel.horizon.shadow_heights import (
    MAP_CELL,
    MAP_REACH,
    MAP_SIZE,
    MAP_STEPS,
    MAPS,
    NEAREST_CASTER,
    cast_shadows,
    casting_heights,
)
from ecsworld.voxel.horizon.tile import TileSurface

RISE = 0.1
MIDDLE = MAP_SIZE // 2


def hills(x, z):
    """Small ones near the origin, and mountains around them that no fine map holds."""
    out_by = np.hypot(x, z)
    mountains = np.exp(-(((out_by - 1100) / 400) ** 2)) * (120 + 50 * np.sin(5 * np.arctan2(z, x)))
    return 50 + mountains + 40 * np.sin(x / 90) * np.cos(z / 70) * np.exp(-((out_by / 500) ** 2))


def tiles_of(land, x=0, z=0):
    tree = select_tiles(x, z, 0, 4096, 1.0)
    keys = tree.cover(tree.distances)
    return {key: casting_heights(TileSurface.empty()._replace(heights=land(*key.coordinates()))) for key in keys}


def light_at(degrees):
    return np.array([math.cos(math.radians(degrees)), RISE, math.sin(math.radians(degrees))])


@pytest.fixture(scope="module")
def tiles():
    return tiles_of(hills)


@pytest.mark.parametrize("degrees", [0, 45, 110, 174, 226, 300])
def test_the_sweep_agrees_with_marched_rays(tiles, degrees):
    light = light_at(degrees)
    tops = cast_shadows(tiles, (0, 0), light, None).tops[..., 1] / MAP_STEPS
    nodes = np.arange(-MAP_REACH, MAP_REACH, 9)
    for level in range(3):
        cell, ranges = MAP_CELL << level, np.arange(NEAREST_CASTER, 2500, 4.0)
        x, z = (axis[..., None] for axis in np.meshgrid(nodes * cell, nodes * cell))
        marched = (hills(x + ranges * light[0], z + ranges * light[2]) - ranges * RISE).max(axis=-1)
        assert (marched > hills(x, z)[..., 0] + 20).mean() > 0.1
        errors = np.abs(tops[level][np.ix_(nodes + MIDDLE, nodes + MIDDLE)] - marched)
        assert errors.max() < 4 and errors.mean() < 1.5


def test_the_edge_of_each_map_is_the_next_map_and_the_last_ends_in_no_shadow(tiles):
    tops = cast_shadows(tiles, (0, 0), light_at(200), None).tops[..., 1]
    fine, coarse = (slice(MIDDLE - MAP_REACH // n, MIDDLE + MAP_REACH // n + 1, 2 // n) for n in (1, 2))
    rim = np.pad(np.zeros((MAP_REACH - 1,) * 2, bool), 1, constant_values=True)
    for level in range(MAPS - 1):
        assert np.array_equal(tops[level, fine, fine][rim], tops[level + 1, coarse, coarse][rim])
    assert tops[0, fine, fine][rim].all() and not tops[-1, fine, fine][rim].any()


def test_the_last_result_stays_in_its_place_when_the_centre_moves(tiles):
    first = cast_shadows(tiles, (0, 0), light_at(0), None)
    assert not first.tops[..., 0].any()
    assert np.array_equal(cast_shadows(tiles, (0, 0), light_at(9), first).tops[..., 0], first.tops[..., 1])
    moved = cast_shadows(tiles, (128, -256), light_at(9), first)
    assert np.array_equal(moved.tops[0, 70:190, 2:150, 0], first.tops[0, 6:126, 34:182, 1])


def test_it_is_the_same_a_million_blocks_out(tiles):
    out = 1 << 20
    there = cast_shadows(tiles_of(lambda x, z: hills(x - out, z + out), out, -out), (out, -out), light_at(20), None)
    assert np.array_equal(there.tops, cast_shadows(tiles, (0, 0), light_at(20), None).tops)
