"""Pictures of rain, snow and the overcast sky."""

from unittest import mock

import numpy as np
import pytest
from buildings import house

from ecsworld import Commands, Daytime, Time
from ecsworld.components import Prop, Transform
from ecsworld.maths import heading
from ecsworld.precipitation.precipitation_pass import PrecipitationPass
from ecsworld.testing import Game

MIDDLE = (0.5, 64, 0.5)


@pytest.fixture(scope="module")
def shared():
    with Game(terrain="flat", radius=2, size=(192, 108), draw=False) as game:
        yield game


@pytest.fixture
def game(shared):
    shared.world.resource(Daytime).hours = 12
    shared.voxels.fill((-6, 64, -6), (6, 70, 6), "air")
    shared.teleport(MIDDLE, (0.5, 64, -9))
    return shared


def picture(game, kind):
    game.world.resource(Commands).run(f"/weather {kind}")
    return game.screenshot().astype(int)


def drops(game, kind):
    """A mask of the pixels that they change, at a new moment."""
    game.world.resource(Time).elapsed += 0.37
    with mock.patch.object(PrecipitationPass, "draw"):
        without = picture(game, kind)
    return (picture(game, kind) != without).any(axis=2)


def looks_around(game, kind):
    count = 0
    for target in ((0.5, 64, -9), (9, 70, 9), (-9, 62, 3)):
        game.teleport(MIDDLE, target)
        count += drops(game, kind).sum()
    return count


@pytest.mark.parametrize("kind", ["rain", "snow"])
def test_none_falls_in_a_house_of_blocks_but_it_shows_through_the_door(game, kind):
    assert drops(game, "clear").sum() == 0 and drops(game, kind).sum() > 200
    game.voxels.fill((-3, 64, -3), (3, 66, 3), "stone")
    game.voxels.fill((-2, 64, -2), (2, 66, 2), "air")
    game.voxels.fill((-3, 67, -3), (3, 67, 3), "oak_slab")
    assert looks_around(game, kind) == 0
    game.voxels.fill((-1, 64, -3), (1, 65, -3), "air")
    game.teleport(MIDDLE, (0.5, 65.6, -9))
    seen = drops(game, kind)
    assert seen[:, 48:144].sum() > 20 and seen[:, :48].sum() == seen[:, 144:].sum() == 0


@pytest.mark.parametrize("kind", ["rain", "snow"])
def test_none_falls_in_a_prop_with_walls_of_no_thickness(game, kind):
    building = game.world.spawn(Transform((0.3, 64, 0.4), heading(30)), Prop(house(0)))
    inside = looks_around(game, kind)
    game.world.despawn(building)
    assert inside == 0 and drops(game, kind).sum() > 200


def test_none_shows_from_under_water(game):
    game.voxels.fill((-1, 64, -1), (1, 66, 1), "water")
    assert looks_around(game, "rain") == 0


def test_drops_stay_in_place_as_the_camera_moves_and_while_no_time_passes(game):
    def from_(x):
        game.teleport((x, 100, 0.5), (x, 130, -9))
        return picture(game, "snow")

    first = from_(-0.0001)
    assert np.array_equal(first, from_(-0.0001))
    # The eye's place wraps here, and must move the flakes no more than any other small step.
    assert np.abs(from_(0.0001) - first).max() < 10 < np.abs(from_(0.3) - first).max()


def test_the_sky_turns_grey_and_hides_the_sun_and_clears_to_exactly_what_it_was(game):
    game.teleport(MIDDLE, (0.5, 94, 11.4))
    clear, wet = picture(game, "clear"), picture(game, "rain")
    assert clear[54, 96].min() > 240 and wet.max() < 220
    assert np.median(np.ptp(wet, axis=2)) < 30 < np.median(np.ptp(clear, axis=2))
    assert np.array_equal(picture(game, "clear"), clear)


def test_snow_is_dimmer_at_night(game):
    day = picture(game, "snow").max()
    game.world.resource(Daytime).hours = 0
    assert picture(game, "snow").max() < 0.7 * day
