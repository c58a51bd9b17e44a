"""A world with no scene gets one when a prop is first added."""

import shutil

from live_scenes import box
from support import tap

from ecsworld import Hud, Props
from ecsworld.saves.catalogue import scene_of
from ecsworld.testing import Game


def play(world):
    return Game(world=world, terrain="flat", radius=1, size=(32, 18), draw=False)


def drop(game, model):
    game.settle()
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -4.5))
    game.drop_file(model)
    game.settle()
    game.tick(2)


def has(game, name):
    return game.world.resource(Props).find(name) is not None


def test_prop_mode_opens_and_the_first_prop_comes_back_with_the_world(tmp_path):
    world = tmp_path / "game" / "castle.world"
    with play(world) as game:
        game.settle()
        tap(game, "tab")
        assert game.world.resource(Hud).editing and not list(world.parent.glob("*.toml"))
        (text := tmp_path / "notes.txt").touch()
        drop(game, text)
        assert not list(world.parent.glob("*.toml"))
        drop(game, box(world.parent / "crate.glb"))
        assert has(game, "crate")
    copy = shutil.move(world.parent, tmp_path / "moved") / world.name
    assert scene_of(copy) == copy.with_name("castle.scene.toml").resolve()
    with play(copy) as game:
        game.settle()
        assert has(game, "crate")


def test_a_file_of_that_name_is_left_alone(tmp_path):
    (other := tmp_path / "castle.scene.toml").write_text("mine")
    with play(world := tmp_path / "castle.world") as game:
        drop(game, box(tmp_path / "crate.glb"))
    assert other.read_text() == "mine" and "crate.glb" in scene_of(world).read_text()


def test_a_world_that_is_not_saved_keeps_its_scene_in_the_data_folder(tmp_path, home):
    with play(None) as game:
        drop(game, box(tmp_path / "crate.glb"))
        assert has(game, "crate") and "crate.glb" in (home / "scenes" / "unsaved.scene.toml").read_text()
