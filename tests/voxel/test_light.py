"""The light kernel against a slow reference, and against levels worked out by hand."""

import numpy as np
import pytest
from hypothesis import given, settings
from voxel_scenes import BLOCKS, build, empty, reference_light, scenes


def light(cells, x, y, z):
    return divmod(build(cells).light.at(x, y, z), 16)


def assert_matches_reference(cells):
    found = build(cells).light.dense().transpose(2, 0, 1)
    sky, glow = (levels[16:32, :256, 16:32] for levels in reference_light(cells))
    np.testing.assert_array_equal(found >> 4, sky, "sky light")
    np.testing.assert_array_equal(found & 15, glow, "block light")


@settings(max_examples=40)
@given(scenes())
def test_light_matches_the_reference(cells):
    assert_matches_reference(cells)


@settings(max_examples=20)
@given(scenes(("stone", "air", "oak_slab", "oak_stairs[facing=west,half=top]", "torch", "water"), largest=90))
def test_light_under_wide_roofs_matches_the_reference(cells):
    assert_matches_reference(cells)


@pytest.mark.parametrize("block", ["air", "stone", "lamp", "lava", "torch", "water"])
def test_a_world_full_of_one_block_is_lit(block):
    assert_matches_reference(empty() + BLOCKS.id(block))


@pytest.mark.parametrize(
    ("block", "closed"),
    [
        ("stone", "111111"),
        ("glass", "000000"),
        ("torch", "000000"),
        ("oak_slab", "001000"),
        ("oak_slab[half=top]", "000100"),
        ("oak_stairs[facing=north]", "001010"),
        ("oak_stairs[facing=east,half=top]", "010100"),
    ],
)
def test_a_block_closes_the_sides_that_it_fills(block, closed):
    """West, east, down, up, north, south. The references rely on this."""
    assert f"{BLOCKS.states[BLOCKS.id(block)].closed:06b}"[::-1] == closed


def test_sky_light_falls_down_a_shaft_undimmed_and_fades_along_a_tunnel():
    cells = empty()
    cells[:, :200] = BLOCKS.id("stone")
    cells[17, 5:, 20] = cells[17:, 5, 20] = 0
    assert [light(cells, x, 5, 20)[0] for x in (17, 18, 27, 31)] == [15, 14, 5, 1]


def test_sky_light_loses_a_level_for_each_block_of_water_until_it_is_dim():
    cells = empty()
    cells[:, :40] = BLOCKS.id("water")
    assert [light(cells, 20, y, 20)[0] for y in (40, 39, 34, 33, 0)] == [15, 14, 9, 8, 8]


def test_a_lamp_reaches_fourteen_blocks_from_the_next_chunk():
    cells = empty()
    cells[2, 50, 20] = BLOCKS.id("lamp")
    assert [light(cells, x, 50, 20)[1] for x in (16, 17)] == [1, 0]
