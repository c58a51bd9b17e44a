"""/time stop and /time start."""

import pytest

from ecsworld import Commands, Daytime


def hours_passed(game):
    clock = game.world.resource(Daytime)
    before = clock.hours
    game.tick(6)
    return clock.hours - before


def test_stopped_time_is_saved_and_starts_again_at_the_scenes_pace(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text("[world]\nday_length = 24\n", "utf-8")
    with new_game(scene=scene, world=tmp_path / "a.world") as game:
        commands = game.world.resource(Commands)
        assert "stopped" not in commands.run("/time")
        assert "stopped" in commands.run("/time stop") and hours_passed(game) == 0
        assert commands.run("/time 17:30").startswith("It is 17:30, and time is stopped")
    game = new_game(scene=scene, world=tmp_path / "a.world")
    commands = game.world.resource(Commands)
    assert hours_passed(game) == 0 and commands.run("/time").startswith("It is 17:30, and time is stopped")
    assert "stopped" not in commands.run("/time START")
    assert hours_passed(game) == pytest.approx(0.1)


def test_starting_says_why_a_scenes_clock_stands_still(game):
    game.world.resource(Daytime).day_length = 0
    assert "day_length is 0" in game.world.resource(Commands).run("/time start") and hours_passed(game) == 0
    assert game.world.resource(Commands).complete("/time st") == ["/time stop", "/time start"]
