"""Rigid bodies on blocks and in water."""

import numpy as np
import pytest
from pyglm import glm
from pytest import approx
from rigid_steps import BALL, CUBE, drop, moving, path, place, rigid, sleep

from ecsworld import Mesh, Quat, Time, Vec3
from ecsworld.components import Body, ChunkLoader, Transform
from ecsworld.maths import from_degrees
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies

SHAPES = ["hull", "box", "sphere", "cylinder"]


@pytest.mark.parametrize("shape", SHAPES)
def test_it_lands_sleeps_and_then_stays_exactly_where_it_is(game, shape):
    crate = drop(game, (4, 68, 4), shape=shape)
    sleep(game)
    rest = place(game, crate)
    assert tuple(rest) == approx((4, 64.5, 4), abs=0.03)
    assert set(map(tuple, path(game, crate, 30))) == {tuple(rest)}
    assert rigid(game, crate).velocity == rigid(game, crate).spin == Vec3()


def test_it_falls_as_a_body_does(game):
    crate, body = drop(game, (4, 90, 4)), game.world.spawn(Transform((8, 90, 4)), Body())
    game.tick(40)
    assert rigid(game, crate).velocity.y == approx(game.world.get(body, Body).velocity.y, abs=0.01)
    assert place(game, crate).y == approx(place(game, body).y, abs=0.2)


@pytest.mark.parametrize("shape", SHAPES)
def test_whatever_way_it_is_thrown_it_comes_to_rest(game, shape):
    crate = drop(game, (4, 67, 4), shape=shape, rotation=from_degrees(30, 10, 50), velocity=(2, 0, 1), spin=(3, 1, 2))
    sleep(game, 1500)
    assert place(game, crate).y == approx(64.5, abs=0.02)


@pytest.mark.parametrize("shape", SHAPES)
def test_seams_between_blocks_and_chunks_do_not_trip_it(game, shape):
    game.voxels.fill((-12, 63, 2), (-3, 63, 9), "stone")
    game.voxels.set((2, 64, 7), "stone_slab")  # It cuts the floor around it into strips.
    crate = drop(game, (-14, 64.5, 3.2), shape=shape, friction=0.01, velocity=(14, 0, 0.5))
    places = path(game, crate, 150)
    assert places[-1].x > 15
    assert max(abs(each.y - 64.5) for each in places) < 0.01


def test_slabs_and_stairs_have_their_own_shape(game):
    game.voxels.set((4, 64, 4), "stone_slab")
    game.voxels.set((7, 64, 7), "stone_stairs[facing=north]")
    places = (4.5, 66, 4.5), (7.5, 66, 7.25), (7.5, 66, 7.75)
    dice = [drop(game, each, Mesh.box(0.2)) for each in places]
    sleep(game)
    heights = [place(game, each).y - 0.1 for each in dice]
    assert (heights[0], sorted(heights[1:])) == (approx(64.5, abs=0.01), approx([64.5, 65], abs=0.01))


@pytest.mark.parametrize(("model", "shape"), [(CUBE, "hull"), (BALL, "sphere")])
def test_it_topples_off_a_ledge_and_stays_on_one_that_holds_its_middle(game, model, shape):
    game.voxels.fill((3, 64, 3), (5, 66, 9), "stone")
    over, held = drop(game, (6.15, 67.5, 4.5), model, shape=shape), drop(game, (5.85, 67.52, 7.3), model, shape=shape)
    game.tick(120)
    assert (place(game, over).y, place(game, held).y) == approx((64.5, 67.5), abs=0.05)


@pytest.mark.parametrize("shape", SHAPES)
def test_no_speed_takes_it_through_a_wall(game, shape):
    game.voxels.fill((10, 64, -14), (10, 90, 28), "stone")
    speeds = 30, 60, 130, 250, 400, 1e9
    shots = [
        drop(game, (2, 70, 2 * n), scale=0.2, shape=shape, velocity=(speed, 0, 0), spin=(5, 9, 2))
        for n, speed in enumerate(speeds)
    ]
    for _ in range(40):
        game.tick()
        assert all(place(game, shot).x < 10 and place(game, shot).y > 64 for shot in shots)


def test_bounce_and_friction(game):
    ball = drop(game, (4, 68.5, 4), BALL, shape="sphere", bounce=0.7)
    rough, smooth = (drop(game, (-9, 64.5, z), friction=f, velocity=(8, 0, 0)) for z, f in ((8, 0.6), (12, 0.2)))
    assert max(each.y for each in path(game, ball, 100)[40:]) - 64.5 == approx(4 * 0.7**2, rel=0.15)
    for crate, friction in (rough, 0.6), (smooth, 0.2):
        assert place(game, crate).x + 9 == approx(8**2 / (2 * 28 * friction), rel=0.1)


def test_a_stack_stands_and_falls_when_the_block_under_it_is_dug(game):
    stack = [drop(game, (4.5, 64.4 + 0.8 * n, 4.5), scale=0.8) for n in range(6)]
    beside = drop(game, (12.5, 64.5, 12.5))
    sleep(game)
    assert tuple(place(game, stack[-1])) == approx((4.5, 68.4, 4.5), abs=0.06)
    game.voxels.set((4, 63, 4), "air")
    game.tick()
    assert beside not in moving(game)
    sleep(game)
    assert place(game, stack[0]).y == approx(63.4, abs=0.03)
    assert place(game, stack[1]).y == approx(64.2, abs=0.03)


def test_it_is_moved_out_of_blocks_that_appear_on_it(game):
    crate = drop(game, (4.5, 64.4, 4.5), scale=0.8)
    sleep(game)
    game.voxels.fill((-8, 64, 2), (14, 66, 14), "stone")
    buried = drop(game, (8, 40, 8))
    sleep(game)
    assert place(game, buried).y == approx(67.5, abs=0.02)
    assert game.voxels.get(place(game, crate)) == "air" and place(game, crate).y > 64


def pool(game):
    game.voxels.fill((2, 58, 2), (13, 63, 13), "water")


@pytest.mark.parametrize(
    ("fields", "height"),
    [({}, 63.875 + 0.3), ({"mass": 900}, 63.875 - 0.4), ({"mass": 0.001}, 63.875 + 0.4), ({"mass": 2500}, 58.5)],
)
def test_it_floats_as_deep_as_its_mass_says_or_sinks(game, fields, height):
    pool(game)
    crate = drop(game, (8, 66, 8), **fields)
    sleep(game)
    assert place(game, crate).y == approx(height, abs=0.06)


def test_a_plank_rises_and_floats_flat_and_drops_when_the_water_goes(game):
    pool(game)
    plank = drop(game, (8, 60, 8), scale=(3, 0.1, 1), rotation=from_degrees(50, 0, 20))
    sleep(game)
    assert place(game, plank).y == approx(63.9, abs=0.08)
    assert abs((game.world.get(plank, Transform).rotation * Vec3(0, 1, 0)).y) > 0.99
    game.voxels.fill((2, 58, 2), (13, 63, 13), "air")
    sleep(game)
    assert place(game, plank).y == approx(58.05, abs=0.02)
    pool(game)
    sleep(game)
    assert place(game, plank).y > 63.8


def test_it_waits_where_land_is_not_loaded_and_goes_on_as_it_was(game):
    crate = drop(game, (500, 70, 500), velocity=(3, 0, 0))
    game.tick(10)
    assert (place(game, crate), rigid(game, crate).velocity) == (Vec3(500, 70, 500), Vec3(3, 0, 0))
    loader = game.world.spawn(Transform((500, 70, 500)), ChunkLoader(1))
    game.settle()
    game.tick(15)
    game.world.despawn(loader)
    game.teleport((0.5, 64, 0.5))
    game.settle()
    game.tick(5)
    held, velocity = place(game, crate), Vec3(rigid(game, crate).velocity)
    assert path(game, crate, 20)[-1] == held and 66 < held.y < 70 and velocity.y < -5
    game.teleport((505, 64, 505))
    game.settle()
    sleep(game)
    rest = place(game, crate)
    assert rest.y == approx(64.5, abs=0.02) and rest.x > 501
    for feet in (0.5, 64, 0.5), (505, 64, 505):
        game.teleport(feet)
        game.settle()
        assert glm.distance(path(game, crate, 40)[-1], rest) < 0.005


def test_two_groups_far_apart_move_alike_and_a_body_can_go_from_one_to_the_other(game):
    far = Vec3(2_000_000, 0, -2_000_000)
    game.world.spawn(Transform(far), ChunkLoader(1))
    crates = [drop(game, Vec3(6, 67, 6) + shift, velocity=(1, 0, 0), spin=(0, 1, 0)) for shift in (Vec3(), far)]
    sleep(game)
    assert glm.distance(place(game, crates[1]) - far, place(game, crates[0])) < 0.002
    game.world.get(crates[0], Transform).position += far + Vec3(0, 3, 0)
    sleep(game)
    assert tuple(place(game, crates[0]) - place(game, crates[1])) == approx((0, 1, 0), abs=0.02)


def test_a_body_that_travels_far_keeps_its_speed_and_hits_one_that_lay_there(new_game):
    game = new_game()
    target = drop(game, (1500, 64.5, 4), friction=0)
    puck = drop(game, (4, 64.5, 4), CUBE, ChunkLoader(2), friction=0, velocity=(120, 0, 0))
    while place(game, puck).x < 1480 and game.world.resource(Time).frame < 1200:
        game.tick(4)
    assert (place(game, puck).y, rigid(game, puck).velocity.x) == approx((64.5, 120), abs=0.01)
    game.settle()
    game.tick(20)
    assert place(game, target).x > 1505


def test_one_that_falls_out_of_the_world_stops_until_it_is_brought_back(game):
    game.voxels.fill((3, 0, 3), (6, 63, 6), "air")
    crate = drop(game, (5, 10, 5))
    sleep(game)
    assert -300 < place(game, crate).y < -250
    game.world.add(crate, Transform((10, 66, 10), Quat()))
    sleep(game)
    assert place(game, crate).y == approx(64.5, abs=0.02)


def test_the_swept_boxes_are_those_of_the_last_step(game):
    still, falling = drop(game, (4, 64.5, 4)), drop(game, (8, 200, 8), scale=2)
    game.tick(60)
    before = place(game, falling).y
    game.tick()
    entities, start, end = game.world.resource(RigidBodies).swept_boxes()
    now = place(game, falling).y
    assert entities.tolist() == [still, falling] and moving(game) == [falling]
    assert np.allclose(start, [(3.5, 64, 3.5, 4.5, 65, 4.5), (7, before - 1, 7, 9, before + 1, 9)], atol=0.01)
    assert np.array_equal(end[0], start[0]) and np.allclose(end[1], (7, now - 1, 7, 9, now + 1, 9))


def test_a_pile_on_real_land_repeats_exactly_and_loses_nothing(new_game):
    def run():
        game, random = new_game(terrain="default"), np.random.default_rng(3)
        above = game.position + Vec3(3, 4, 3)
        pile = [
            drop(game, above + Vec3(*random.uniform((-2, 0, -2), (2, 12, 2))), shape=SHAPES[n % 4], spin=(n % 5, 1, 2))
            for n in range(40)
        ]
        game.tick(200)
        assert all(game.voxels.get(place(game, each)) not in ("stone", "dirt", "grass") for each in pile)
        assert all(place(game, each).y > above.y - 12 for each in pile)
        return [place(game, each) for each in pile]

    assert run() == run()


def test_crates_float_level_however_they_fall_in(game):
    pool(game)
    turns = [from_degrees(45, 0, 35), from_degrees(45, 10, 0), from_degrees(10, 70, 60), from_degrees(130, 0, 20)]
    crates = [drop(game, (4 + 2.5 * n, 65, 8), rotation=turn) for n, turn in enumerate(turns)]
    sleep(game)
    for crate in crates:
        assert np.abs(np.array(game.world.get(crate, Transform).world_matrix)[1, :3]).max() > 0.995


def test_barrels_and_balls_that_roll_all_come_to_rest(game):
    random = np.random.default_rng(0)
    for n in range(24):
        turn, shape = from_degrees(*random.uniform(0, 90, 3)), ("cylinder", "cylinder", "hull")[n % 3]
        drop(game, (2 + n % 5 * 3, 66, 2 + n // 5 * 3), BALL, shape=shape, rotation=turn, velocity=(1, 0, 0))
    sleep(game, 1200)
    assert not moving(game)
