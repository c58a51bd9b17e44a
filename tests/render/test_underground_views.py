"""How caves, lava and the seabed look."""

import numpy as np
import pytest
from support import middle, view

from ecsworld import Blocks, Daytime, Settings


@pytest.fixture
def noon(new_game):
    def make(quality="low", **options):
        game = new_game(**{"radius": 3, "size": (96, 54), "quality": quality, **options})
        game.world.resource(Daytime).hours = 12
        return game

    return make


def tunnel(game, y, start, end):
    """It runs along x, and is 5 x 5 inside."""
    game.voxels.fill((start, y - 3, -3), (end, y + 3, 3), "stone")
    game.voxels.fill((start, y - 2, -2), (end, y + 2, 2), "air")


def ahead(game, x, y):
    return view(game, (x + 0.5, y + 0.5, 0.5), (x + 99, y + 0.5, 0.5))


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_tunnel_ends_in_black_but_its_mouth_shows_the_sky(noon, quality):
    game = noon(quality)
    # In the ground, just under the grass, and built in the air.
    for y in (30, 60, 90):
        tunnel(game, y, -25, 99)
        assert ahead(game, 0, y).max() < 40
    assert middle(ahead(game, -30, 90)).max() < 40, "seen from outside"
    assert middle(view(game, (0.5, 90.5, 0.5), (-99, 90.5, 0.5)), 2).min() > 150
    assert middle(view(game, (16.5, 90.5, 0.5), (-99, 90.5, 0.5)), 1).min() > 150, "a mouth where the world fades"


def test_a_hollow_island_puts_no_black_in_the_air_above_or_below_it(noon):
    game = noon(terrain="void")
    game.voxels.fill((20, 40, -40), (80, 60, 40), "stone")
    game.voxels.fill((25, 50, -30), (75, 55, 30), "air")
    assert view(game, (0.5, 70, 0.5), (99, 60, 0.5)).max(axis=-1).min() > 50
    assert middle(ahead(game, 0, 30)).min() > 100


@pytest.mark.parametrize("liquid", ["lava", "tar"])
def test_only_water_tints_its_shore(noon, liquid):
    def tar(app):
        app.resource(Blocks).add("tar", texture="stone", shape="liquid", draw="opaque")

    game = noon(radius=1, plugins=[tar])
    game.voxels.fill((-5, 63, -5), (5, 63, 5), "snow")
    game.voxels.fill((-3, 63, -3), (3, 63, 3), game.world.resource(Blocks)[liquid].name)
    game.world.resource(Settings).field_of_view = 30
    red, green, blue = middle(view(game, (0.5, 63.95, -2.5), (0.5, 63.94, -3)))
    assert red > max(green, blue) + 40 if liquid == "lava" else red > 0.8 * green
    red, green, _ = middle(view(game, (0.5, 65, 0.5), (0.5, 63, 0.4)))
    assert red > 0.85 * green


def test_a_lake_of_lava_does_not_repeat_from_block_to_block(noon):
    game = noon(radius=1)
    game.voxels.fill((-9, 63, -9), (9, 63, 9), "lava")
    one, other = (view(game, (x, 65, 0.5), (x, 63, 0.499))[..., 1].ravel() for x in (0.5, 1.5))
    assert np.corrcoef(one, other)[0, 1] < 0.6


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_deep_seabed_is_dim_by_day_and_a_flooded_cave_is_black(noon, quality):
    game = noon(quality, radius=1)
    game.voxels.fill((-30, 19, -30), (30, 19, 30), "sand")
    game.voxels.fill((-30, 20, -30), (30, 63, 30), "water")
    game.voxels.fill((-5, 5, -5), (5, 9, 5), "water")

    def floor(y):
        return middle(view(game, (0.5, y + 1, 0.5), (0.5, y, 0))).mean()

    by_day, in_a_cave = floor(20), floor(5)
    game.world.resource(Daytime).hours = 0
    assert 40 < by_day < 100 and max(in_a_cave, floor(20)) < 0.6 * by_day
