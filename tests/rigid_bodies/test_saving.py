"""Rigid bodies in scenes and saves."""

import pytest
from collision_fixtures import box, model
from pyglm import glm
from pytest import approx
from rigid_steps import drop, place, rigid, sleep

from ecsworld import Vec3
from ecsworld.components import RigidBody, Transform


def only(game):
    ((entity, _),) = game.world.query(RigidBody)
    return entity


def test_one_saved_in_mid_fall_goes_on_falling(new_game, tmp_path):
    game = new_game(world=tmp_path / "w.world")
    crate = drop(game, (4, 80, 4), shape="box", mass=12, bounce=0.1, velocity=(2, 0, 0), spin=(0, 3, 0))
    for _ in range(2):
        game.tick(10)
        game.save()
    rigid(game, crate).velocity.z = 1
    saved = RigidBody(**rigid(game, crate).__getstate__()), place(game, crate)
    game.close()
    game = new_game(world=tmp_path / "w.world")
    assert (rigid(game, only(game)), place(game, only(game))) == saved
    game.tick(10)
    assert tuple(rigid(game, only(game)).velocity) == approx((2, -14, 1), abs=0.01)


@pytest.mark.parametrize("keys", ["position = [4, 70, 4]", "position = [4, 4]\nheight = 2"])
def test_a_scenes_prop_tumbles_and_is_found_where_it_was_left(new_game, tmp_path, keys):
    crate = model(tmp_path, crate=box((-1, 0, -1), (1, 2, 1)) if "70" in keys else box((-3, 1, -3), (3, 7, 3)))
    scene = tmp_path / "scene.toml"
    scene.write_text(f'[[props]]\nmodel = "{crate.name}"\n{keys}\ncomponents.RigidBody = {{}}\n')

    def state(game):
        transform = game.world.get(only(game), Transform)
        return *transform.position, *transform.rotation, *transform.scale, *rigid(game, only(game)).velocity

    def reopen(game):
        left = state(game)
        game.close()
        game = new_game(scene=scene, world=tmp_path / "w.world")
        assert state(game) == approx(left, abs=1e-6)
        return game

    def middle(game):
        return Vec3(game.world.get(only(game), Transform).world_matrix * glm.dvec4(0, 1 if "70" in keys else 4, 0, 1))

    game = new_game(scene=scene, world=tmp_path / "w.world")
    game.teleport((-8, 64, -8))
    sleep(game)
    assert tuple(middle(game)) == approx((4, 65, 4), abs=0.06)
    game = reopen(game)
    rigid(game, only(game)).velocity, rigid(game, only(game)).spin = (3, 14, 0), (0, 0, 2)
    game.tick(20)
    game = reopen(game)
    sleep(game)
    assert middle(game).y == approx(65, abs=0.03) and middle(game).x > 5
    game = reopen(game)
    rest = middle(game)
    sleep(game)
    assert glm.distance(middle(game), rest) < 0.01


def test_a_scene_gives_its_fields_and_names_a_bad_one(new_game, tmp_path):
    scene, start = (
        tmp_path / "scene.toml",
        f'[[props]]\nmodel = "{model(tmp_path, a=box((0, 0, 0), (1, 1, 1))).name}"\n',
    )
    scene.write_text(
        start + 'position = [4, 70, 4]\ncomponents.RigidBody = { shape = "box", mass = 5, spin = [0, 1, 0] }'
    )
    game = new_game(scene=scene)
    assert rigid(game, only(game)) == RigidBody("box", mass=5, spin=(0, 1, 0))
    scene.write_text(start + 'position = [4, 70, 4]\ncomponents.RigidBody = { shape = "cone" }')
    with pytest.raises(Exception, match="one of hull, box, sphere, cylinder"):
        new_game(scene=scene)
