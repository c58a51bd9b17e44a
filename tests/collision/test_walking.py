"""Walking on, into and through props, by key presses."""

import math
from itertools import pairwise

import numpy as np
import pytest
from collision_fixtures import box, messy, model, put, quad, state, trail
from support import hold

from ecsworld import Mesh, Vec3
from ecsworld.components import Body, Collider, Player, Prop, RigidBody, Transform
from ecsworld.core.view import View
from ecsworld.maths import from_degrees


def ramp(degrees, run=2.0):
    """It rises northwards from z = -1 to a landing."""
    top, far = run * math.tan(math.radians(degrees)), -1 - run
    slope = quad((-3, 0, -1), (3, 0, -1), (3, top, far), (-3, top, far))
    return slope + quad((-3, top, far), (3, top, far), (3, top, -9), (-3, top, -9))


def house():
    """A door 0.75 wide and 2 high, over a sill, at z = -1. Ten stairs lead to a floor at y = 2.1 and a back wall."""
    front = box((-3, 0, -1.1), (-0.375, 5, -1)) + box((0.375, 0, -1.1), (3, 5, -1)) + box((-1, 2.1, -1.1), (1, 5, -1))
    stairs = [face for n in range(10) for face in box((-1, 0, -6.5), (1, 0.3 + 0.2 * n, -2.5 - 0.25 * n))]
    return front + stairs + box((-3, 0, -7), (3, 0.1, -1)) + quad((-3, 0, -6), (3, 0, -6), (3, 5, -6), (-3, 5, -6))


@pytest.mark.parametrize(("turn", "scale"), [(0, (1, 1, 1)), (45, (-1, 1, 1)), (200, (1, 1, 1.2))])
def test_the_player_walks_in_by_the_door_up_the_stairs_and_down_again(game, tmp_path, turn, scale):
    put(game, model(tmp_path, house=messy(house())), (0.5, 64, 0.5), turn=turn, scale=scale)
    game.world.get(game.player, Player).yaw = turn
    up = trail(game, "w", ticks=105)
    back_wall = Vec3(0.5, 64, 0.5) + from_degrees(0, turn, 0) * Vec3(0, 2.1, 0.3 - 6 * scale[2])
    assert tuple(game.position) == pytest.approx(tuple(back_wall), abs=0.06)
    game.tick(50)
    down = trail(game, "s", ticks=100)
    assert game.position.y == 64
    assert all(step.on_ground for step in up + down)
    assert all(-1e-6 < b.eye - a.eye < 0.15 for a, b in pairwise(up))
    assert all(-0.15 < b.eye - a.eye < 1e-6 for a, b in pairwise(down))


@pytest.mark.parametrize("degrees", [10, 45])
def test_a_ramp_is_climbed_at_full_speed_stood_on_and_run_down(game, tmp_path, degrees):
    put(game, model(tmp_path, ramp=messy(ramp(degrees))), turn=8)
    hold(game, "w", ticks=30)
    game.tick(55)
    resting = game.position
    assert resting.y > 64.1 and (resting.x, resting.z) == pytest.approx((0.5, 0.5 - 2.25), abs=0.01)
    assert {tuple(step.feet) for step in trail(game, ticks=15)} == {tuple(resting)}
    steps = trail(game, "w", ticks=25)
    assert game.position.y == pytest.approx(64 + 2 * math.tan(math.radians(degrees)))
    steps += trail(game, "s", "ctrl", ticks=45)
    assert game.position.y == 64 and all(step.on_ground for step in steps)


def test_a_steep_slope_is_not_climbed_and_is_slid_down(game, tmp_path):
    put(game, model(tmp_path, ramp=ramp(62)))
    assert max(step.feet.y for step in trail(game, "w", ticks=30) + trail(game, "w", "d", ticks=20)) < 64.01
    game.teleport((0.5, 67, -2))
    game.tick(45)
    assert game.position.y == 64


def test_a_step_with_a_sloping_face_is_climbed(game, tmp_path):
    put(game, model(tmp_path, kerb=ramp(65, run=0.2)))
    hold(game, "w", ticks=40)
    assert game.position.y > 64.4 and game.position.z < -2


def test_a_leaning_wall_higher_than_a_step_is_not(game, tmp_path):
    put(game, model(tmp_path, crate=ramp(88, run=0.035)))
    assert max(step.feet.y for step in trail(game, "w", ticks=40)) < 64.01


@pytest.mark.parametrize(
    ("shape", "mass", "kicked"), [("sphere", None, True), ("box", None, True), ("box", 900, False)]
)
def test_a_low_rigid_body_is_kicked_along_unless_it_is_heavy(game, shape, mass, kicked):
    mesh = Mesh.sphere(0.2) if shape == "sphere" else Mesh.box(0.4)
    game.world.spawn(place := Transform((0.5, 64.2, -1)), Prop(mesh), RigidBody(shape, mass=mass))
    game.settle()
    highest = max(step.feet.y for step in trail(game, "w", ticks=50))
    assert (place.position.z < -2, highest < 64.2) == (kicked, kicked)


def test_a_slanted_wall_of_many_triangles_is_slid_along_evenly(game, tmp_path):
    wall = [t for x in np.arange(-8, 8, 0.25) for t in quad((x, 0, 0), (x + 0.25, 0, 0), (x + 0.25, 3, 0), (x, 3, 0))]
    put(game, model(tmp_path, wall=messy(wall)), (0.5, 64, -0.2), turn=30)
    strides = [b.feet - a.feet for a, b in pairwise(trail(game, "w", ticks=60)[35:])]
    along = from_degrees(0, 30, 0) * Vec3(4.5 / 60 * math.sin(math.radians(30)), 0, 0)
    assert all(tuple(stride) == pytest.approx(tuple(along), abs=1e-4) for stride in strides)
    assert state(game).against_wall


def test_a_ceiling_stops_a_jump(game, tmp_path):
    put(game, model(tmp_path, roof=quad((-2, 2.2, -2), (2, 2.2, -2), (2, 2.2, 2), (-2, 2.2, 2))))
    assert max(step.feet.y for step in trail(game, "space", ticks=15)) == pytest.approx(64.4)


def test_sneaking_holds_the_edge_of_a_turned_prop_and_follows_it(game, tmp_path):
    put(game, model(tmp_path, deck=box((-9, 2, -0.3), (9, 3, 3))), (0.5, 64, 0.5), turn=35)
    game.teleport((0.5, 67, 0.5))
    hold(game, "shift", "w", ticks=90)
    assert game.position.y == 67 and game.position.x > 0.8
    hold(game, "w", ticks=45)
    assert game.position.y == 64


def test_the_player_steps_between_blocks_and_props(game, tmp_path):
    game.voxels.set((0, 64, -1), "oak_slab")
    game.voxels.set((0, 64, -3), "stone")
    game.voxels.fill((0, 64, -5), (0, 67, -5), "stone")
    put(game, model(tmp_path, low=box((0, 0, -2), (1, 0.8, -1)), high=box((0, 0, -4), (1, 1.3, -3))))
    assert sorted({round(step.feet.y, 5) for step in trail(game, "w", ticks=70)}) == [64, 64.5, 64.8, 65, 65.3]
    assert game.position.z == pytest.approx(-3.7)


@pytest.mark.parametrize(("shape", "passes"), [("mesh", True), ("box", False), ("none", True)])
def test_a_box_collider_closes_the_gaps_and_turns_with_its_prop(game, tmp_path, shape, passes):
    arch = model(tmp_path, left=box((-3, 0, -0.1), (-2, 3, 0.1)), right=box((2, 0, -0.1), (3, 3, 0.1)))
    put(game, arch, (0.5, 64, 0.5) + from_degrees(0, 45, 0) * Vec3(0, 0, -1), Collider(shape), turn=45)
    game.world.get(game.player, Player).yaw = 45
    hold(game, "w", ticks=30)
    assert math.dist(game.position, (0.5, 64, 0.5)) == pytest.approx(2.1 if passes else 0.6, abs=0.06)


@pytest.mark.parametrize("speed", [100, 1e9, 1e300])
def test_no_speed_tunnels_through_a_single_triangle(game, tmp_path, speed):
    put(game, model(tmp_path, floor=[((-2, 0, -2), (4, 0, -2), (0, 0, 4))]), (0, 280, 0))
    put(game, model(tmp_path, wall=[((0, -2, -4), (0, -2, 4), (0, 6, 0))]), (9, 64, 0))
    falling = game.world.spawn(Transform((0.5, 310, 0.5)), Body(velocity=Vec3(0, -speed, 0)))
    flying = game.world.spawn(Transform((-12, 64, 0.5)), Body(velocity=Vec3(speed, 0, 0)))
    game.tick(22)
    assert game.world.get(falling, Transform).position.y == 280
    assert game.world.get(flying, Transform).position.x == pytest.approx(8.7)


def test_a_floor_far_from_the_origin_is_as_steady(game, tmp_path):
    far = Vec3(29_000_000, 64, -29_000_000)
    game.teleport(far)
    put(game, model(tmp_path, ramp=ramp(30)), far, turn=5)
    steps = trail(game, "w", ticks=60)
    assert all(step.on_ground for step in steps) and game.position.z == pytest.approx(far.z - 4.3, abs=0.1)
    assert game.world.resource(View).eye.y == pytest.approx(64 + 1.155 + 1.62, abs=0.01)
