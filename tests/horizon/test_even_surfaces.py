"""What is even nearby is even from afar: it has no specks, lines or steps in its shade."""

import numpy as np
import pytest
from support import view

from ecsworld import Daytime

pytestmark = pytest.mark.draws


@pytest.fixture
def game(new_game):
    game = new_game(radius=1, size=(160, 90), horizon=1024)
    game.world.resource(Daytime).hours = 10
    return game


def largest_step(pixels):
    return max(np.abs(np.diff(pixels.astype(int), axis=axis)).max() for axis in (0, 1))


def test_level_ground_shows_no_edges_of_tiles(game):
    assert largest_step(view(game, (0.5, 110, 0.5), (-200, 110, -90))[55:]) <= 6


def test_a_wall_shows_no_edges_of_the_boxes_in_it(game):
    for x in range(-40, 40, 2):
        game.voxels.fill((x, 64, -62 - x % 8), (x + 1, 130, -60), "color_808080")
    wall = view(game, (50, 101.6, -10), (0, 100, -60))[35:55, 68:100]
    specks = np.abs(wall - np.median(wall, axis=(0, 1))).max(axis=2) > 4
    assert specks.mean() < 0.01  # A few pixels lie right on an edge.
