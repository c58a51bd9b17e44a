"""Both sides of a wall, as they are drawn."""

import numpy as np
import pytest
from buildings import house

from ecsworld import Daytime, Mesh
from ecsworld.components import Material, Player, Prop, Transform
from ecsworld.maths import heading

OUTSIDE = (5, 66, 6), (0, 64, 0)
INSIDE = [((0.5, 64, 0.5), (x, y, z)) for x, y, z in ((3, 64, 1), (-3, 64, -1), (1, 68, -3))]


def picture(game, view):
    game.teleport(*view)
    return game.screenshot().astype(int)


def noon_game(new_game, quality):
    game = new_game(terrain="flat", radius=2, quality=quality, size=(160, 90))
    game.world.get(game.player, Player).flying = True
    game.world.resource(Daytime).hours = 12
    return game


@pytest.mark.parametrize(("quality", "thickness"), [("low", 0), ("low", 0.3), ("medium", 0.1), ("high", 0.3)])
def test_no_pixel_of_a_sealed_room_has_daylight(new_game, quality, thickness):
    game = noon_game(new_game, quality)
    game.world.spawn(Transform((0.3, 64, 0.2), heading(33)), Prop(house(thickness)))
    for view in INSIDE:
        assert picture(game, view).max() < 60


@pytest.mark.parametrize("hours", [12, 0])
def test_the_outside_looks_as_it_would_with_no_walls_and_no_torch(new_game, hours):
    game = noon_game(new_game, "low")
    game.world.resource(Daytime).hours = hours
    # At this quality there are no shadow maps, so cast_shadows changes only the flooded light.
    game.world.spawn(
        Transform((0.3, 64, 0.2), heading(33)), prop := Prop(house(), cast_shadows=False), Material("grey")
    )
    plain = picture(game, OUTSIDE)
    prop.cast_shadows = True
    game.voxels.set((1, 64, 1), "torch")
    assert (np.abs(picture(game, OUTSIDE) - plain).max(axis=2) > 8).sum() <= 3
    assert picture(game, INSIDE[0]).mean() > 60


def test_the_ground_at_the_foot_of_a_big_ball_is_not_black(new_game):
    game = noon_game(new_game, "low")
    game.world.spawn(Transform((0, 66, 0)), Prop(Mesh.sphere(2.6)))
    assert picture(game, ((-3, 64.4, 4), (0, 64, 0))).max(axis=2).min() > 60
