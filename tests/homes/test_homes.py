"""/sethome, /home, and falling out of the world."""

import pytest

from ecsworld import Commands, EcsworldError, Vec3
from ecsworld.components import Body, ChunkLoader, Intent, Player, Transform
from ecsworld.components.home import Home


def run(game, line):
    return game.world.resource(Commands).run(line)


def view(game):
    player = game.world.get(game.player, Player)
    return player.yaw, player.pitch


def test_home_is_a_place_and_a_view_and_is_saved(new_game, tmp_path):
    with new_game(world=tmp_path / "a.world") as game:
        game.teleport((5.5, 64, -3.25), look_at=(9, 60, 2))
        seen = view(game)
        assert "5.5, 64.0, -3.2" in run(game, "/sethome")
        game.teleport((-7, 80, 7), look_at=(0, 0, 0))
    game = new_game(world=tmp_path / "a.world")
    game.tick(10)
    assert run(game, "/home") == "You are home."
    game.tick(10)
    assert tuple(game.position) == pytest.approx((5.5, 64, -3.25), abs=0.01) and view(game) == seen


def test_with_no_home_it_goes_to_the_start(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text("[player]\nposition = [3, 4]\nlook_at = [9, 70, 4]\n", "utf-8")
    game = new_game(scene=scene)
    start, seen = game.position, view(game)
    game.teleport((-7, 80, 7), look_at=(0, 0, 0))
    assert "/sethome" in run(game, "/home")
    assert tuple(game.position) == pytest.approx(tuple(start), abs=0.01) and view(game) == pytest.approx(seen)


def test_a_home_that_has_been_built_over_leads_to_the_nearest_room(game):
    run(game, "/sethome")
    game.teleport((9, 64, 9))
    game.voxels.fill((-3, 64, -3), (3, 65, 3), "stone")
    run(game, "/home")
    assert tuple(game.position) == pytest.approx((0.5, 66, 0.5), abs=0.01)


def test_each_player_who_falls_out_of_the_world_comes_back_to_its_own_home(game):
    parts = Player(may_fly=False), Body(), Intent(), Transform((0, -200, 0)), ChunkLoader(1)
    other = game.world.spawn(*parts, Home(Vec3(4.5, 64, 4.5), yaw=90))
    game.world.add(game.player, Home(Vec3(-3.5, 64, 2.5)))
    game.teleport((0, -200, 0))
    game.tick(2)
    assert game.position.xz == Vec3(-3.5, 64, 2.5).xz and game.position.y == pytest.approx(64, abs=0.1)
    assert game.world.get(other, Transform).position.xz == Vec3(4.5, 64, 4.5).xz
    assert game.world.get(other, Player).yaw == 90


def test_a_home_below_the_world_is_refused(game):
    game.teleport((0, -200, 0))
    with pytest.raises(EcsworldError, match="below y = -128"):
        run(game, "/sethome")
    assert game.world.try_get(game.player, Home) is None


def test_a_plugins_own_home_command_and_component_keep_their_names(new_game, tmp_path):
    (tmp_path / "den.py").write_text(
        "from dataclasses import dataclass\nfrom ecsworld import Commands\n"
        "@dataclass\nclass Home:\n    rooms: int = 1\n"
        "def setup(app):\n    app.add_component(Home)\n    app.resource(Commands).add(lambda: 'mine', 'home')\n",
        "utf-8",
    )
    (tmp_path / "scene.toml").write_text(
        '[[props]]\nmodel = "ecsworld:well"\nposition = [5, 5]\ncomponents.Home = { rooms = 2 }\n', "utf-8"
    )
    game = new_game(scene=tmp_path / "scene.toml", plugins=[tmp_path / "den.py"])
    assert run(game, "/home") == "mine" and not game.world.query(Home)
