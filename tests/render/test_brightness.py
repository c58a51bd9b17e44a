"""The brightness setting."""

import numpy as np
import pytest

from ecsworld import Daytime, EcsworldError, Settings
from ecsworld.components import Prop, Transform


def pictures(game):
    shots = []
    for brightness in (0, 0.5, 1):
        game.world.resource(Settings).brightness = brightness
        shots.append(game.screenshot().astype(int))
    return shots


def test_it_lightens_the_night_and_leaves_the_day_and_the_sky_alone(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.6, -9))
    game.world.resource(Daytime).hours = 12
    normal, _, bright = pictures(game)
    assert np.array_equal(normal, bright)
    game.world.resource(Daytime).hours = 0
    normal, half, bright = pictures(game)
    assert normal[-4:].mean() + 5 < half[-4:].mean() < bright[-4:].mean() - 5
    assert np.array_equal(normal[:4], bright[:4])


def test_it_lightens_the_blocks_and_the_props_of_a_dark_room(game):
    game.voxels.fill((-3, 50, -5), (3, 54, 2), "air")
    game.teleport((0.5, 50, 1.5), look_at=(0.5, 51, -3))
    empty = pictures(game)
    game.world.spawn(Prop("ecsworld:haystack"), Transform((0.5, 50, -2)))
    filled = pictures(game)
    assert empty[0].mean() < 20 and empty[2].mean() > 60
    assert np.abs(filled[2] - empty[2])[9, 16].max() > 10, "The prop is in the middle."
    assert filled[0][9, 16].max() < 30 and filled[2][9, 16].max() > 70


def test_it_is_from_0_to_1():
    with pytest.raises(EcsworldError, match="brightness"):
        Settings(brightness=50)
