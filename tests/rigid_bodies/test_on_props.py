"""Rigid bodies among props, and with bodies that walk."""

import numpy as np
import pytest
from block_steps import app_of
from collision_fixtures import box, messy, model, put, quad, trail
from pytest import approx
from rigid_steps import BALL, CUBE, drop, moving, path, place, rigid, sleep
from rigs import moved_by

from ecsworld import App, Mesh, Vec3, add_parts
from ecsworld.components import Animation, Body, Collider, Parent, Primitive, Prop, RigidBody, Transform
from ecsworld.maths import from_degrees
from ecsworld.props.assets import Models
from ecsworld.testing import Game

TABLE = Mesh.box((6, 0.2, 6))


def on_table(game, *components):
    table = put(game, TABLE, (8, 67, 8), *components)
    crate = drop(game, (8, 69, 8))
    sleep(game)
    assert place(game, crate).y == approx(67.6, abs=0.02)
    return table, crate


def hide(world, table):
    for child in world.children(table):
        world.get(child, Primitive).visible = False


CHANGES = {
    "despawned": lambda world, table: world.despawn(table),
    "hidden": hide,
    "moved": lambda world, table: setattr(world.get(table, Transform), "position", (-8, 67, 8)),
    "shrunk": lambda world, table: setattr(world.get(table, Transform), "scale", 0),
    "no collider": lambda world, table: world.add(table, Collider("none")),
    "no prop": lambda world, table: world.remove(table, Prop),
}


@pytest.mark.parametrize("change", CHANGES)
def test_it_falls_when_the_prop_under_it_goes(game, change):
    table, crate = on_table(game)
    CHANGES[change](game.world, table)
    game.tick(60)
    assert place(game, crate).y == approx(64.5, abs=0.02)


def test_a_collider_that_is_switched_on_again_and_a_prop_that_becomes_rigid_or_stops_being_so(game):
    table = put(game, TABLE, (8, 67, 8), Collider("none"))
    crate = drop(game, (8, 69, 8))
    sleep(game)
    game.world.get(table, Collider).shape = "box"
    game.world.get(crate, Transform).position.y = 69
    sleep(game)
    assert place(game, crate).y == approx(67.6, abs=0.02)
    game.world.add(table, RigidBody())
    sleep(game)
    assert (place(game, table).y, place(game, crate).y) == approx((64.1, 64.7), abs=0.02)
    game.world.remove(table, RigidBody)
    game.world.get(crate, Transform).position.y = 66
    sleep(game)
    assert place(game, crate).y == approx(64.7, abs=0.02)


@pytest.mark.parametrize("scale", [1, (-1, 2, 3)])
def test_it_rests_on_a_messy_mirrored_or_stretched_mesh(game, tmp_path, scale):
    put(game, model(tmp_path, top=messy(box((-3, -1, -3), (3, 0, 3)))), (8, 67, 8), turn=30, scale=scale)
    crate = drop(game, (8, 70, 8))
    sleep(game)
    assert tuple(place(game, crate)) == approx((8, 67.5, 8), abs=0.05)


@pytest.mark.parametrize("way", [1, -1])
def test_no_speed_takes_it_through_a_sheet_from_either_side(game, tmp_path, way):
    put(game, model(tmp_path, sheet=quad((0, 0, -30), (0, 30, -30), (0, 30, 30), (0, 0, 30))), (8, 64, 8))
    shots = [
        drop(game, (8 - 5 * way, 70, 2 + 2 * n), scale=0.2, shape=shape, velocity=(way * speed, 0, 0), spin=(3, 4, 5))
        for n, (shape, speed) in enumerate([("box", 40), ("sphere", 150), ("cylinder", 250), ("box", 400)])
    ]
    game.tick(40)
    assert all((8 - place(game, shot).x) * way > 0 for shot in shots)


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("velocity", [(2, 0, 0), (0, 2, 0), (0, -1, 0)])
def test_a_moving_prop_wakes_it_and_carries_it_at_any_frame_rate(game, rate, velocity):
    table, crate = on_table(game)
    for _ in range(2 * rate):
        game.world.get(table, Transform).position += Vec3(velocity) / rate
        app_of(game).tick(1 / rate)
    assert tuple(place(game, crate) - place(game, table)) == approx((0, 0.6, 0), abs=0.22 if velocity[0] else 0.09)
    assert tuple(rigid(game, crate).velocity) == approx(velocity, abs=0.35)
    sleep(game)


def test_a_turning_prop_takes_it_round_and_a_moving_one_shoves_it(game):
    table, pusher = put(game, TABLE, (8, 67, 8)), put(game, CUBE, (-12, 64.5, 8))
    rider, crate = drop(game, (10, 67.6, 8)), drop(game, (-8, 64.5, 8))
    sleep(game)
    for tick in range(1, 181):
        game.world.get(table, Transform).rotation = from_degrees(0, tick / 2, 0)
        game.world.get(pusher, Transform).position.x += 2 / 60
        game.tick()
    assert tuple(place(game, rider)) == approx((8, 67.6, 6), abs=0.15)
    assert place(game, crate).x == approx(-5, abs=0.1)


def test_it_waits_for_a_prop_under_it_that_is_loading(game, tmp_path, monkeypatch):
    floor, is_ready = model(tmp_path, top=box((-3, -1, -3), (3, 0, 3))), Models.is_ready
    flying = drop(game, (-8, 90, 8))
    game.tick(3)
    with monkeypatch.context() as patch:
        patch.setattr(
            Models, "is_ready", lambda self, asset, **how: asset.path != floor and is_ready(self, asset, **how)
        )
        crate = game.world.spawn(Transform((8, 68, 8)), Prop(CUBE), RigidBody())
        game.world.spawn(Transform((8, 67, 8)), Prop(floor))
        game.tick(40)
        assert place(game, crate).y == 68 and place(game, flying).y < 85
    sleep(game)
    assert place(game, crate).y == approx(67.5, abs=0.02)


def test_its_own_children_are_not_in_its_way(game):
    crate = drop(game, (8, 67, 8))
    put(game, CUBE, (0, -0.3, 0), Parent(crate))
    sleep(game)
    assert tuple(place(game, crate)) == approx((8, 64.5, 8), abs=0.02)


def test_it_works_with_no_blocks_even_far_below_zero():
    app = App()
    add_parts(app, "rigid_bodies")
    with Game(app=app, draw=False) as game:
        put(game, TABLE, (0, -900, 0))
        crate, missed = drop(game, (0, -890, 0)), drop(game, (10, -890, 0))
        sleep(game)
        assert place(game, crate).y == approx(-899.4, abs=0.02)
        assert -1200 < place(game, missed).y < -1100


def test_it_bounces_off_a_prop_that_walks_and_is_not_disturbed_by_one_that_stands_on_it(game):
    figure = Mesh(CUBE.positions * (0.6, 1.8, 0.6) + (0, 0.9, 0), CUBE.indices)
    crate = drop(game, (-8, 64.5, 8))
    put(game, figure, (8, 64, 8), Body())
    rider = put(game, figure, (-8, 65.5, 8), Body())
    ball = drop(game, (4, 65.5, 8), BALL, shape="sphere", scale=0.4, bounce=0.5, velocity=(30, 0, 0))
    game.tick(90)
    assert place(game, ball).x < 7
    assert place(game, rider).y == approx(65, abs=0.02) and crate not in moving(game)


def test_the_player_stands_on_it_and_beside_it_without_being_moved(game):
    crate = drop(game, (4.5, 64.5, 4.5))
    for feet in (4.5, 65.05, 4.5), (5.31, 64, 4.5):
        game.teleport(feet)
        rigid(game, crate).velocity = (0, -0.001, 0)
        game.tick(10)
        steps = trail(game, ticks=60)
        assert all(step.on_ground and tuple(step.feet) == approx(tuple(steps[0].feet), abs=1e-3) for step in steps)
        assert tuple(game.position) == approx(feet, abs=0.06)


def test_the_player_rides_one_that_slides(game):
    raft = drop(game, (4, 64.25, 4), scale=(3, 0.5, 3), friction=0)
    game.teleport((4, 64.6, 4))
    game.tick(20)
    rigid(game, raft).velocity.x = 3
    assert path(game, raft, 60)[-1].x == approx(7, abs=0.05)
    assert tuple(game.position) == approx((7, 64.5, 4), abs=0.1)


@pytest.mark.parametrize(("mass", "least", "most"), [(5, 7, 9), (None, 4, 7), (2000, -0.02, 0.02)])
def test_the_player_pushes_it_along_evenly_unless_it_is_heavy(game, mass, least, most):
    crate = drop(game, (0.5, 64.6, -1), scale=(1, 1.2, 1), mass=mass)
    sleep(game)
    steps = trail(game, "w", ticks=130)
    assert least < -1 - place(game, crate).z < most
    assert place(game, crate).y == approx(64.6, abs=0.02) and place(game, crate).z < game.position.z - 0.75
    strides = np.diff([step.feet.z for step in steps[60:]])
    assert np.ptp(strides) < 0.01 and all(step.feet.y == 64 for step in steps)


def test_the_player_cannot_push_it_into_a_wall(game):
    game.voxels.fill((-3, 64, -4), (3, 66, -4), "stone")
    crate = drop(game, (0.5, 64.6, -1), scale=(1, 1.2, 1), mass=5)
    trail(game, "w", ticks=150)
    assert tuple(place(game, crate)) == approx((0.5, 64.6, -2.5), abs=0.05)
    assert np.ptp([step.feet.z for step in trail(game, "w", ticks=30)]) < 0.005
    sleep(game)


@pytest.mark.parametrize("kind", ["node", "bone"])
def test_an_animated_prop_carries_it(game, tmp_path, kind):
    builder = moved_by(kind, box((-2, -0.2, -2), (2, 0, 2)))
    builder.clip(0, "translation", [0, 2], [(0, 0, 0), (1, 3, 0)])
    lift = put(game, builder.write(tmp_path / "lift.glb"), (8, 65, 8))
    crate = drop(game, (8, 65.5, 8))
    sleep(game)
    game.world.add(lift, Animation(0, loop=False, fade=0))
    assert path(game, crate, 60)[-1].y == approx(67, abs=0.2)
    game.tick(70)
    sleep(game)
    assert tuple(place(game, crate)) == approx((9, 68.5, 8), abs=0.1)


def test_it_lands_on_a_prop_that_moved_there_while_no_body_was_near(game):
    crate, table = drop(game, (3, 64.5, 3)), put(game, Mesh.box((2, 0.2, 2)), (-9, 69, 6))
    sleep(game)
    game.world.get(table, Transform).position = (6, 69, 6)
    game.tick(2)
    game.world.get(crate, Transform).position = (6, 75, 6)
    sleep(game)
    assert place(game, crate).y == approx(69.6, abs=0.02)
