"""The examples of docs/rigid_bodies.md."""

from collision_fixtures import box, model
from manual import saved, snippet
from pytest import approx
from rigid_steps import place, sleep
from support import tap

from ecsworld.components import RigidBody


def test_the_scenes_crate_falls(new_game, tmp_path):
    model(tmp_path, crate=box((0, 0, 0), (1, 1, 1))).rename(tmp_path / "crate.glb")
    game = new_game(scene=saved(tmp_path / "scene.toml", snippet("rigid_bodies.md", "components.RigidBody")))
    sleep(game)
    ((crate, _),) = game.world.query(RigidBody)
    assert place(game, crate).y == approx(64, abs=0.02)


def test_a_thrown_ball_breaks_one_pane_and_bounces_back(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "balls.py", snippet("rigid_bodies.md", "def shatter"))])
    game.voxels.fill((-2, 64, -5), (2, 68, -5), "glass")
    tap(game, "g")
    game.tick(20)
    ((_, (ball,)),) = game.world.query(RigidBody)
    assert [game.voxels.get((0, y, -5)) for y in (64, 65, 66)] == ["air", "glass", "glass"]
    assert ball.velocity.z > 10
