"""The cave kernels against a slow reference, and against a tunnel worked out by hand."""

from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given, settings
from voxel_scenes import BLOCKS, build, closed_sides, empty, scenes

from ecsworld.voxel.layout import ALL_FACES, CAVE_LIGHT, DOWN, UP
from ecsworld.voxel.meshing.caves import OPEN_HIGH, SPANS, SPANS_SHAPE, find_caps
from ecsworld.voxel.visibility.culling import GRID


def reference_caves(closed, sky):
    """A pillar's dark stretches, each from its first floor or roof to its last, that have an open cell."""
    bounds = [y for y in range(256) if closed[y] & (1 << DOWN | 1 << UP)]
    lit_so_far = np.cumsum(sky > CAVE_LIGHT)
    for _, group in groupby(bounds, lit_so_far.item):
        ys = list(group)
        if hollow := [y for y in range(ys[0] + 1, ys[-1] + 1) if closed[y] != ALL_FACES]:
            yield [min(y, 255) for y in (ys[0], ys[-1] + 1, hollow[0], hollow[-1] + 1)]


@settings(max_examples=15)
@given(scenes(("stone", "air", "oak_slab", "oak_slab[half=top]", "water"), largest=90))
def test_the_highest_cave_of_each_pillar_matches_the_reference(cells):
    built, closed = build(cells), closed_sides(cells[16:32, :, 16:32])
    sky = built.light.dense() >> 4
    for x, z in product(range(0, 16, 3), repeat=2):
        expected = list(reference_caves(closed[x, :, z], sky[:, z, x]))
        found = [span for span in built.spans[z * 16 + x].tolist() if span[OPEN_HIGH]]
        assert found[-1:] == expected[-1:] and all(span in expected for span in found)


def test_a_pillar_keeps_its_ground_and_a_tunnel_built_over_it():
    cells = empty()
    cells[:, :20] = cells[:, 40:46, 20:29] = BLOCKS.id("stone")
    cells[:, 5:8] = cells[:, 41:45, 21:28] = 0
    assert build(cells).spans[8 * 16 + 8].tolist() == [[0, 20, 5, 8], [40, 46, 41, 45]]


@pytest.mark.parametrize(("far_top", "top"), [(64, 4.5), (34, 2.0), (20, None)])
def test_a_cap_covers_the_lines_of_sight_that_stay_underground(far_top, top):
    """The eye is at y = 30, in a cave from 28 to 34. To the east, the ground at the edge of the view may be lower."""
    rows, spans = np.ones((GRID, GRID), np.int32), np.zeros((2, *SPANS_SHAPE), np.uint8)
    spans[0, :, 0], spans[1, :, 0], rows[2, 0] = (0, 64, 28, 34), (0, far_top, 0, 0), 2
    caps = np.zeros((4 * SPANS**2, 4), np.float32)
    count = find_caps(rows, spans, np.array([0.5, 30, 0.5]), 20.0, 40.0, 4, caps)
    expected = [[20, 0, -2.5, top]] * (top is not None) + [[x, z, -2.5, 4.5] for x, z in ((0, 20), (-20, 0), (0, -20))]
    np.testing.assert_allclose(caps[:count], expected, atol=1e-5)
