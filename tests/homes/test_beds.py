"""Beds set a player's home, and pass the night."""

import pytest
from support import tap

from ecsworld import Commands, Daytime, Hud
from ecsworld.components import Body, ChunkLoader, Hotbar, Intent, Player, Transform
from ecsworld.components.home import Home

FOOT = (0, 64, -2)


@pytest.fixture
def game(game):
    game.voxels.set(FOOT, "bed[facing=north]")
    return game


def use(game, stand=(2.5, 64, -1.5)):
    game.teleport(stand, look_at=(0.5, 64.4, -1.5))
    tap(game, "mouse_right")
    return tuple(game.world.get(game.player, Home).position)


def test_by_day_it_sets_the_home_on_the_players_side(game):
    clock = game.world.resource(Daytime)
    clock.hours = 12
    assert use(game) == (1.5, 64, -1.5) and use(game, (-2, 64, -2.4)) == (-0.5, 64, -2.5)
    assert clock.hours == pytest.approx(12, abs=0.01) and "Your home is now by this bed" in game.hud_text()
    game.world.resource(Commands).run("/home")
    assert tuple(game.position) == (-0.5, 64, -2.5) and game.voxels.get((0, 65, -2)) == "air"


@pytest.mark.parametrize("hours", [18.2, 0, 5.5])
@pytest.mark.parametrize("stopped", [False, True])
def test_at_night_it_skips_to_the_morning_and_stopped_time_stays_stopped(game, hours, stopped):
    clock = game.world.resource(Daytime)
    clock.hours, clock.stopped = hours, stopped
    use(game)
    game.tick(3)
    assert clock.hours == pytest.approx(6.5, abs=0.01) and (clock.hours == 6.5) == stopped
    assert "Good morning" in game.hud_text()


def test_the_home_is_on_a_floor_with_room_above_it_or_else_on_the_bed(game):
    game.voxels.fill((-1, 60, -4), (1, 63, -1), "air")
    game.voxels.fill((0, 63, -3), (0, 63, -2), "stone")
    assert use(game) == (0.5, 64.5, -1.5)
    game.voxels.set((1, 63, -3), "stone")
    game.voxels.set((1, 65, -3), "stone")
    game.voxels.set((-1, 64, -3), "oak_slab")
    assert use(game) == (-0.5, 64.5, -2.5)


def test_another_player_gets_its_own_home_and_passes_the_night_for_all(game):
    game.world.resource(Daytime).hours = 23
    parts = Body(), Hotbar(), Transform((2.5, 64, -1.5)), ChunkLoader(1)
    other = game.world.spawn(Player(yaw=90, pitch=-30), Intent(use=True), *parts)
    game.tick(2)
    assert tuple(game.world.get(other, Home).position) == (1.5, 64, -1.5)
    assert game.world.try_get(game.player, Home) is None and str(game.world.resource(Daytime)) == "06:30"
    assert game.hud_text() == "Another player has slept until morning."


def test_the_morning_fades_in(game):
    game.world.resource(Daytime).hours = 23
    game.world.resource(Hud).hide("help", "hotbar", "crosshair")
    use(game)
    game.world.resource(Hud).messages.clear()
    assert game.screenshot(hud=True).mean() < game.screenshot().mean() / 3
    game.tick(100)
    assert game.screenshot(hud=True).mean() == pytest.approx(game.screenshot().mean(), rel=0.1)
