"""Scenes and saves in an App that a script builds."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from ecsworld import App, EcsworldError, Started, add_parts, run
from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Camera, Name, Player, Transform, Zone
from ecsworld.core.daytime import Daytime
from ecsworld.core.settings import Settings
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.offscreen import Offscreen
from ecsworld.saves.catalogue import world_path
from ecsworld.standalone import prepare_offscreen
from ecsworld.testing import Game

SCENE = """
[world]
terrain = "flat"
time = "15:00"

[player]
position = [3, 5]

[[props]]
name = "crate"
model = "ecsworld:sheep"
position = [3, 0]
components.Coin = { worth = 7 }
components.Zone = { size = [2, 2, 2] }
"""


@dataclass
class Coin:
    worth: int = 1


@dataclass
class Purse:
    gold: int = 0


@pytest.fixture
def scene(tmp_path):
    (path := tmp_path / "scene.toml").write_text(SCENE, encoding="utf-8")
    return path


def script(*parts):
    """An app, and what its handler of Started found."""
    app, seen = App(), SimpleNamespace()
    add_parts(app, *parts)
    app.resource(Settings).radius, app.resource(Settings).quality = 1, "low"
    app.add_component(Coin)
    app.add_resource(Purse(), saved=True)
    app.world.spawn(Coin(100), Transform())

    def start(world, event):
        seen.first_time, seen.gold = event.first_time, world.resource(Purse).gold
        seen.hours = world.resource(Daytime).hours
        seen.coins = sorted(coin.worth for _, (coin,) in world.query(Coin))
        seen.players = [(at.position.x, at.position.z) for _, (_, at) in world.query(Player, Transform)]
        seen.zones, seen.block = len(world.query(Zone)), world.resource(Voxels).get((0, 80, 0))
        world.resource(Purse).gold += 5
        if event.first_time:
            world.spawn(Coin(2), Transform())
            world.resource(Voxels).set((0, 80, 0), "stone")

    app.on(Started, start)
    return app, seen


def test_run_applies_a_scene_and_keeps_a_named_world(scene, tmp_path):
    app, first = script()
    run(app, size=(32, 18), picture=tmp_path / "view.png", scene=str(scene), world="my game")
    assert (first.first_time, first.gold, first.coins, first.block) == (True, 0, [7, 100], "air")
    assert (first.players, first.zones, first.hours) == ([(3, 5)], 1, 15)
    assert (tmp_path / "view.png").is_file()
    assert world_path("my game").is_file()

    app, second = script("saving")
    run(app, size=(32, 18), picture=tmp_path / "view.png", scene=scene, world=world_path("my game"))
    assert (second.first_time, second.gold, second.coins, second.block) == (False, 5, [2, 7, 100], "stone")


def test_a_scene_adds_only_the_parts_that_it_uses_and_saves_nothing(scene, tmp_path):
    scene.write_text('[world]\nterrain = "flat"\n', encoding="utf-8")
    app, _ = script()
    with Offscreen(prepare_offscreen(app, (32, 18), scene=scene), draw=False):
        parts = {name.removeprefix(BUILT_IN) for name in app.plugins}
    assert {"scene", "ground"} <= parts
    assert not {"player", "sky", "zones", "saving"} & parts
    assert list(tmp_path.rglob("*.world")) == []


def test_a_start_that_fails_is_the_first_time_again(tmp_path):
    app, _ = script()
    app.on(Started, lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Offscreen(prepare_offscreen(app, (32, 18), world=tmp_path / "a.world"), draw=False)
    app, seen = script()
    Offscreen(prepare_offscreen(app, (32, 18), world=tmp_path / "a.world"), draw=False).close()
    assert seen.first_time


def test_the_scene_reloads_if_that_part_is_there(scene):
    app, _ = script("live_reload")
    with Offscreen(prepare_offscreen(app, (32, 18), scene=scene), draw=False) as game:
        game.tick()
        scene.write_text(SCENE.replace("crate", "barrel"), encoding="utf-8")
        for _ in range(120):
            game.tick()
        assert "barrel" in [name.value for _, (name,) in app.world.query(Name)]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"scene": "scen.toml"}, "no such scene file. Did you mean 'scene.toml'"),
        ({"scene": 3}, "scene is the path of a file"),
        ({"world": True}, "world is the path of a file"),
        ({"world": " "}, "needs a name"),
        ({"world": "./scene.toml"}, "scene.toml"),
        ({"scene": "needs.toml", "world": "./new.world"}, "'spin' is not loaded"),
    ],
)
def test_a_bad_scene_or_world_is_named_and_nothing_is_written(scene, given, said, monkeypatch):
    monkeypatch.chdir(scene.parent)
    scene.with_name("needs.toml").write_text('requires = ["spin"]', encoding="utf-8")
    app, _ = script()
    app.world.spawn(Camera(), Transform())
    with pytest.raises(EcsworldError, match=said):
        run(app, picture="view.png", **given)
    assert scene.read_text(encoding="utf-8") == SCENE
    assert [path.name for path in scene.parent.glob("*.*") if path.suffix != ".toml"] == []


def test_an_app_that_has_started_takes_no_scene(scene):
    add_parts(app := App())
    app.tick()
    with pytest.raises(EcsworldError, match="has not started"):
        run(app, scene=scene, picture=scene.with_suffix(".png"))


def test_a_game_takes_an_app_with_a_scene_and_a_world(scene, tmp_path):
    for gold in (0, 5):
        app, found = App(), []
        app.add_component(Coin)
        app.add_resource(Purse(), saved=True)
        # It is registered before any part, and still runs after the scene and the save are in place.
        app.on(
            Started, lambda world, _, found=found: found.extend((world.resource(Purse).gold, len(world.query(Coin))))
        )
        with Game(scene, app=app, world=tmp_path / "a.world", radius=1, draw=False) as game:
            assert found == [gold, 1]
            game.world.resource(Purse).gold = 5
