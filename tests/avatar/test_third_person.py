"""F5, and the hero that it shows."""

import gc
import sys

import pytest
from support import hold, tap

from ecsworld import Props
from ecsworld.components import Animation, Camera, Follow, Parent, Player, Prop, Transform
from ecsworld.components.player import Avatar
from ecsworld.core.view import View
from ecsworld.maths import Quat


def eye(game):
    return tuple(game.world.resource(View).eye)


@pytest.mark.parametrize("key", ["f5", "pad_right_stick"])
def test_the_key_switches_and_leaves_nothing_behind(game, key):
    before = game.screenshot()
    tap(game, key)
    assert eye(game) == pytest.approx((0.5, 66.1, 5.5), abs=0.6)
    assert (game.world.get(game.player, Prop).model, game.world.get(game.player, Animation).clip) == (
        "ecsworld:hero",
        "idle",
    )
    tap(game, key)
    assert (game.world.query(Prop), game.world.get(game.player, Transform).rotation) == ([], Quat())
    assert abs(game.screenshot().astype(int) - before).max() < 8


def test_the_hero_swings_at_what_it_digs_and_places(game):
    tap(game, "f5")
    game.world.get(game.player, Player).pitch = -35
    hold(game, "s", ticks=5)
    for key in ("mouse_left", "mouse_right"):
        tap(game, key)
        assert game.world.get(game.player, Animation).clip == "attack"
        assert game.world.get(game.player, Avatar).facing.z == pytest.approx(-1)
        game.tick(30)
        assert game.world.get(game.player, Animation).clip == "idle"


def test_a_games_own_follow_comes_back(game):
    camera, follow = game.world.resource(Props).find("camera"), Follow(game.player, 9)
    game.world.add(camera, follow)
    for expected in (None, follow):
        tap(game, "f5")
        assert game.world.try_get(camera, Follow) is expected


def test_the_key_leaves_a_games_own_camera_alone(game):
    game.world.spawn(Camera(), Transform((0, 70, 0)))
    tap(game, "f5")
    assert game.world.query(Follow) == []


def test_a_player_that_carries_a_model_gets_no_second(game):
    game.world.spawn(Prop("ecsworld:sheep"), Transform(), Parent(game.player))
    tap(game, "f5")
    assert len(game.world.query(Prop)) == 1


def test_a_world_opens_in_the_view_that_it_was_left_in(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    tap(game, "f5")
    game.close()
    game = new_game(world=tmp_path / "a.world")
    assert (eye(game)[2] > 4, len(game.world.query(Prop))) == (True, 1)
    tap(game, "f5")
    assert (eye(game)[2], game.world.query(Prop)) == (0.5, [])


@pytest.mark.long
def test_ticks_leak_no_objects(new_game):
    game = new_game(draw=False)
    game.press("f5")
    game.tick(600)
    gc.collect()
    before = sys.getallocatedblocks()
    game.tick(1500)
    gc.collect()
    # The interpreter's caches move it by some hundreds. One leaked vector a tick would be 4,500.
    assert sys.getallocatedblocks() - before < 3000
