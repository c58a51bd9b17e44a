"""RigidBody's fields and shapes, pushes, events, and what is wrong or missing."""

import copy
import dataclasses
import math
import sys

import numpy as np
import pytest
from block_steps import app_of
from collision_fixtures import box, model, put
from pyglm import glm
from pytest import approx
from rigid_steps import BALL, CUBE, drop, listening, moving, path, place, rigid, sleep
from support import python

from ecsworld import Collided, EcsworldError, Mesh, Physics, Vec3
from ecsworld.components import Body, Parent, Prop, RigidBody, Transform
from ecsworld.maths import from_degrees
from ecsworld.rigid_bodies.space import RapierSpace


@pytest.mark.parametrize(
    "fields",
    [
        *({"shape": "cone"}, {"mass": 0}, {"mass": math.nan}, {"bounce": 2}, {"friction": -1}),
        *({"velocity": (0, math.nan, 0)}, {"spin": (math.inf, 0, 0)}, {"spin": 3}),
    ],
    ids=str,
)
def test_a_bad_value_is_refused_by_name(fields):
    with pytest.raises(EcsworldError, match=f"rigid body's {next(iter(fields))}"):
        RigidBody(**fields)


def test_it_is_an_ordinary_dataclass(game):
    crate = drop(game, (4, 80, 4), shape="box", mass=3)
    game.tick(6)
    live = rigid(game, crate)
    copies = [copy.copy(live), copy.deepcopy(live), dataclasses.replace(live)]
    assert copies == [live] * 3 and "mass=3.0" in repr(live)
    game.tick(6)
    assert [each.velocity.y for each in (*copies, live)] == approx([-2.8] * 3 + [-5.6], abs=0.01)
    game.world.despawn(crate)
    assert live.velocity.y == approx(-5.6, abs=0.01)
    with pytest.raises(AttributeError, match="bounce"):
        live.bounciness = 1


def test_one_component_given_to_two_entities_moves_each_by_itself(game):
    shared = RigidBody()
    low, high = (game.world.spawn(Transform((4, y, 4)), Prop(CUBE), shared) for y in (64.5, 90))
    game.tick(40)
    assert rigid(game, low).velocity.y == approx(0, abs=0.01) and rigid(game, high).velocity.y < -15


def test_its_fields_can_be_assigned_or_changed_in_place_even_while_it_sleeps(game):
    crate = drop(game, (4, 64.5, 4))
    sleep(game)
    held = rigid(game, crate).velocity
    held.y = 14
    assert path(game, crate, 30)[-1].y == approx(68, abs=0.1)
    assert held.y == approx(0, abs=0.01)
    rigid(game, crate).bounce = 0.8
    assert max(each.y for each in path(game, crate, 80)[40:]) > 66
    rigid(game, crate).bounce = 0
    sleep(game)
    rigid(game, crate).velocity, rigid(game, crate).spin = (0, 20, 0), (0, 0, math.pi)
    before = game.world.get(crate, Transform).rotation * 1
    game.tick(30)
    turn = game.world.get(crate, Transform).rotation * glm.inverse(before)
    assert tuple(turn * Vec3(1, 0, 0)) == approx((0, 1, 0), abs=0.03)


def test_nan_that_is_written_in_place_is_reported_and_undone(game):
    crate = drop(game, (4, 66, 4))
    rigid(game, crate).velocity.x = math.nan
    with pytest.raises(EcsworldError, match="RigidBody's velocity or spin"):
        game.tick()
    sleep(game)
    assert tuple(place(game, crate)) == approx((4, 64.5, 4), abs=0.02)


def test_writing_its_transform_teleports_it_and_drops_what_lay_on_it(game):
    under, over = drop(game, (4, 64.5, 4)), drop(game, (4, 65.5, 4))
    sleep(game)
    game.world.get(under, Transform).position = (10, 70, 4)
    game.tick()
    assert sorted(moving(game)) == [under, over]
    sleep(game)
    assert [tuple(place(game, each)) for each in (under, over)] == [approx((x, 64.5, 4), abs=0.02) for x in (10, 4)]
    game.world.get(over, Transform).position.y = 1e300
    game.tick(3)
    assert place(game, over).y <= 30_000_000


def test_it_follows_its_scale_its_model_and_its_shape(game):
    crate, physics = drop(game, (4, 64.5, 4)), game.world.resource(Physics)
    sleep(game)
    game.world.get(crate, Transform).scale = 2
    sleep(game)
    assert (place(game, crate).y, physics.mass(crate)) == approx((65, 1600), abs=0.02)
    game.world.get(crate, Prop).model = Mesh.box((1, 0.25, 1))
    sleep(game)
    assert place(game, crate).y == approx(64.25, abs=0.02)
    rigid(game, crate).shape = "sphere"
    sleep(game)
    assert place(game, crate).y == approx(65, abs=0.02)


def test_a_model_whose_origin_is_far_off_tumbles_about_its_own_middle(game, tmp_path):
    middle = Vec3(1000, 0.5, 0)
    crate = drop(game, (-996, 80, 4), model(tmp_path, crate=box(middle - 0.5, middle + 0.5)), spin=(1, 2, 3))
    transform = game.world.get(crate, Transform)
    game.tick(40)
    assert tuple(transform.position + transform.rotation * middle)[::2] == approx((4, 4), abs=0.001)
    sleep(game)
    assert (transform.position + transform.rotation * middle).y == approx(64.5, abs=0.02)


def test_a_cylinder_lies_along_the_models_round_axis(game):
    log = drop(game, (4, 64.4, 4), Mesh.box((3, 0.8, 0.8)), shape="cylinder", velocity=(0, 0, 3))
    game.tick(60)
    assert place(game, log).y == approx(64.4, abs=0.02) and rigid(game, log).spin.x > 2


ODD = {
    "flat": (Mesh.plane(1), 1),
    "triangle": (Mesh([(0, 0, 0), (1, 1, 0), (0, 1, 1)]), 1),
    "line": (Mesh([(0, 0, 0), (1, 1, 1), (0.5, 0.5, 0.5)]), 1),
    "no size": (CUBE, 0),
    "mirrored and flattened": (BALL, (-1, 0, 1)),
}


@pytest.mark.parametrize("shape", ["hull", "box", "sphere", "cylinder"])
def test_a_model_with_no_volume_still_lands(game, shape):
    things = {
        name: drop(game, (3 * n, 66, 8), mesh, scale=scale, shape=shape, rotation=from_degrees(20, 30, 40))
        for n, (name, (mesh, scale)) in enumerate(ODD.items())
    }
    game.tick(200)
    assert {name for name, thing in things.items() if not 63.5 < place(game, thing).y < 65.5} == set()


def test_with_no_prop_it_is_one_block_times_its_scale_and_with_no_transform_it_waits_for_one(game):
    unseen = game.world.spawn(RigidBody())
    game.tick(3)
    game.world.add(unseen, Transform((4, 68, 4), scale=2))
    sleep(game)
    assert place(game, unseen).y == approx(65, abs=0.02)


def test_one_that_is_too_large_says_so(game, caplog):
    giant = drop(game, (0, 200, 0), scale=100)
    assert path(game, giant, 3)[-1].y == 200
    assert f"RigidBody of entity {giant} stays still: it is 100 blocks across" in caplog.text


def test_a_parent_holds_it_and_a_body_moves_it_instead(game):
    hand = game.world.spawn(Transform((4, 70, 4)))
    held, walker = drop(game, (0, 1, 0), CUBE, Parent(hand)), drop(game, (8, 66, 8), CUBE, Body(), spin=(3, 0, 0))
    game.tick(40)
    assert (place(game, held), place(game, walker)) == (Vec3(0, 1, 0), Vec3(8, 64, 8))
    game.world.remove(held, Parent)
    game.world.get(held, Transform).position = (4, 71, 4)
    sleep(game)
    assert place(game, held).y == approx(64.5, abs=0.02)


@pytest.mark.parametrize("rate", [45, 144])
def test_it_moves_evenly_at_any_frame_rate(game, rate):
    crate, places = drop(game, (-8, 200, 4), velocity=(6, 0, 0)), []
    for _ in range(60):
        app_of(game).tick(1 / rate)
        places.append(place(game, crate).x)
    assert np.diff(places) == approx(6 / rate, rel=0.01)


def test_a_push_works_at_once_on_a_new_body_and_spins_it_if_it_is_off_centre(game):
    physics = game.world.resource(Physics)
    crate = game.world.spawn(Transform((4, 80, 4)), Prop(Mesh.box(2)), RigidBody(mass=6))
    physics.push(crate, (12, 0, 0), at=(4, 81, 4))
    assert (*rigid(game, crate).velocity, *rigid(game, crate).spin) == approx((2, 0, 0, 0, 0, -3), abs=1e-4)
    game.tick(31)
    assert place(game, crate).x == approx(5, abs=0.04)


def test_a_push_wakes_a_sleeper_and_throws_a_player(game):
    physics, crate = game.world.resource(Physics), drop(game, (4, 64.5, 4))
    sleep(game)
    for entity, mass in (crate, 200), (game.player, 70):
        assert physics.mass(entity) == approx(mass)
        physics.push(entity, (0, 14 * mass, 0))
    game.tick(30)
    assert (place(game, crate).y, game.position.y) == approx((68, 67.5), abs=0.2)


def test_a_bad_push_is_refused(game):
    physics, crate, table = game.world.resource(Physics), drop(game, (4, 64.5, 4)), put(game, CUBE, (8, 65, 8))
    with pytest.raises(EcsworldError, match="An impulse must be three finite numbers"):
        physics.push(crate, (math.nan, 0, 0))
    with pytest.raises(EcsworldError, match="has no RigidBody or Body"):
        physics.push(table, (1, 0, 0))
    game.world.despawn(crate)
    with pytest.raises(EcsworldError, match="is not alive"):
        physics.push(crate, (1, 0, 0))


def test_each_hit_is_reported_once_and_resting_and_sliding_are_not(new_game):
    hits = []
    game = new_game(plugins=[listening(hits)])
    table = put(game, Mesh.box((3, 0.2, 3)), (-8, 66, 8))
    game.voxels.fill((13, 64, 2), (13, 66, 6), "stone")
    dropped = drop(game, (4, 68, 12))
    game.tick(40)
    assert hits == [Collided(dropped, None, hits[0].point, approx(14, abs=0.5))]
    assert tuple(hits[0].point) == approx((4, 64, 12), abs=0.05)
    on_crate, on_table = drop(game, (4, 67, 12)), drop(game, (-8, 69, 8))
    slider = drop(game, (3, 64.5, 4), friction=0, velocity=(10, 0, 0))
    game.tick(120)
    assert [(hit.a, hit.b) for hit in hits[1:]] == [(on_crate, dropped), (on_table, table), (slider, None)]
    assert (hits[-1].speed, hits[-1].point.x) == approx((10, 13), abs=0.1)


def test_a_handler_may_despawn_what_was_hit(new_game):
    seen = []

    def smash(world, hit):
        seen.append(world.alive(hit.a))
        for entity, _ in world.query(RigidBody):
            world.despawn(entity)

    game = new_game(plugins=[lambda app: app.on(Collided, smash)])
    for _ in range(2):
        drop(game, (4, 66, 4)), drop(game, (8, 66, 4))
        game.tick(30)
    assert seen == [True, True]


def test_without_rapier_the_message_says_what_to_do(game, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "rapier3d", None)
    crate = drop(game, (4, 66, 4))
    game.world.resource(Physics).push(crate, (0, 100, 0))
    assert path(game, crate, 3)[-1].y == 66
    assert "pip install rapier3d. It has no wheel for Intel Macs" in caplog.text


@pytest.mark.slow
def test_a_game_with_no_rigid_body_does_not_import_rapier():
    code = "import sys, ecsworld.testing as t; t.Game(radius=1, draw=False).tick(); print('rapier3d' in sys.modules)"
    assert python("-c", code).stdout.strip() == "False"


def test_a_panic_in_rapier_costs_one_step(game, monkeypatch, caplog):
    def panic(self):
        raise type("PanicException", (BaseException,), {})("stale manifold")

    crate = drop(game, (4, 68, 4))
    game.tick(5)
    with monkeypatch.context() as patch:
        patch.setattr(RapierSpace, "awake_rows", panic)
        game.tick()
    sleep(game)
    assert place(game, crate).y == approx(64.5, abs=0.02) and "stale manifold" in caplog.text
