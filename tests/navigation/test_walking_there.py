"""One agent, over blocks and props."""

import math

import numpy as np
import pytest
from collision_fixtures import box, messy, model, put, quad
from navigation_fixtures import Walker, ring

from ecsworld import Props, Vec3
from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Collider, Primitive, Transform
from ecsworld.maths import from_degrees

START, GOAL = (4.5, 64, 10.5), (4.5, 64, -6.5)


@pytest.fixture
def game(new_game):
    game = new_game(radius=2)
    game.teleport((-14.5, 64, 14.5))
    return game


def corridor(game):
    """From START to GOAL, walled in, and 7 wide."""
    ring(game, (0, -9), (8, 13), height=5)


def arrives(walker, seconds=30):
    trail = walker.walk(seconds)
    assert walker.agent.state == "arrived", walker.feet
    return trail


def test_it_walks_straight_at_its_speed_facing_its_way_and_stops_at_its_distance(game):
    walker = Walker(game, (0.5, 64, 0.5), (13.2, 64, 5.1), speed=4, stop_distance=2)
    trail = arrives(walker)
    way = np.array([12.7, 0, 4.6]) / math.hypot(12.7, 4.6)
    assert len(trail) == pytest.approx((math.hypot(12.7, 4.6) - 2) / 4 * 60, abs=12)
    assert np.linalg.norm(np.cross(trail - trail[0], way), axis=1).max() < 0.4
    assert np.linalg.norm(np.diff(trail, axis=0), axis=1).max() <= 4 / 60 + 1e-9
    game.tick(30)
    assert 1.7 < math.dist(walker.feet, (13.2, 64, 5.1)) <= 2
    assert np.dot(walker.transform.rotation * Vec3(0, 0, 1), way) > 0.98


def test_a_stop_distance_of_0_takes_it_to_the_point(game):
    arrives(walker := Walker(game, START, (7.13, 64, 8.91), stop_distance=0))
    game.tick(10)
    assert math.dist(walker.feet, (7.13, 64, 8.91)) < 0.06


def test_it_goes_round_a_wall_even_to_a_target_just_behind_it(game, tmp_path):
    put(game, model(tmp_path, wall=box((-4, 0, -0.02), (4, 3, 0.02))), (4.5, 64, 10))
    trail = arrives(Walker(game, (4.5, 64, 10.4), (4.5, 64, 9.6)))
    assert np.abs(trail[:, 0] - 4.5).max() > 4 and trail[-1, 2] < 10


@pytest.mark.parametrize(("turn", "scale"), [(0, 1), (17, 1), (45, (-1, 1, 1)), (200, 1), (301, 1)])
def test_it_goes_in_by_a_narrow_door_and_up_the_stairs_of_a_prop(game, tmp_path, turn, scale):
    front = box((-3, 0, -1.1), (-0.45, 6, -1)) + box((0.45, 0, -1.1), (3, 6, -1)) + box((-1, 2.1, -1.1), (1, 6, -1))
    sides = box((-3, 0, -9), (-2.9, 6, -1)) + box((2.9, 0, -9), (3, 6, -1)) + box((-3, 0, -9), (3, 6, -8.9))
    stairs = [face for n in range(15) for face in box((1, 0, -8.9), (2.9, 0.3 + 0.2 * n, -2.5 - 0.25 * n))]
    floors = box((-3, 0, -9), (3, 0.1, -1)) + box((-3, 3, -8.9), (1, 3.1, -6.5))
    put(game, model(tmp_path, house=messy(front + sides + stairs + floors)), (0.5, 64, 0.5), turn=turn, scale=scale)
    upstairs = Vec3(0.5, 64, 0.5) + from_degrees(0, turn, 0) * (Vec3(-2, 3.1, -8) * Vec3(scale))
    walker = Walker(game, Vec3(0.5, 64, 0.5) + from_degrees(0, turn, 0) * Vec3(4, 0, 3), upstairs)
    assert len(arrives(walker)) < 9 * 60 and walker.feet.y == pytest.approx(67.1)
    walker.agent.target = (12, 64, 12)
    arrives(walker)


@pytest.mark.parametrize(("degrees", "state"), [(20, "arrived"), (45, "arrived"), (62, "blocked")])
def test_a_ramp_is_taken_unless_it_is_too_steep(game, tmp_path, degrees, state):
    run = 4 / math.tan(math.radians(degrees))
    slope = quad((-1, 0, 0), (1, 0, 0), (1, 4, -run), (-1, 4, -run)) + box((-1, 0, -run - 3), (1, 4, -run))
    put(game, model(tmp_path, ramp=slope), (0, 64, 0), turn=30)
    walker = Walker(game, (2, 64, 5), Vec3(0, 64, 0) + from_degrees(0, 30, 0) * Vec3(0, 4, -run - 2))
    trail = walker.walk()
    assert walker.agent.state == state
    assert np.diff(trail[:, 1]).max(initial=0) < 0.1, "It does not jump."


def test_it_crosses_a_bridge_of_slabs(game):
    corridor(game)
    game.voxels.fill((1, 55, -2), (7, 63, 5), "air")
    game.voxels.fill((6, 64, -2), (6, 64, 5), "oak_slab")
    trail = arrives(Walker(game, START, GOAL))
    assert set(trail[(trail[:, 2] < 5) & (trail[:, 2] > -1), 1]) == {64.5}


@pytest.mark.parametrize("level", [63, 64])
def test_it_goes_round_lava_and_is_blocked_by_a_river_of_it(game, level):
    game._run.app.remove_plugin("ecsworld.block_ticks")
    corridor(game)
    game.voxels.fill((1, level, 0), (6, level, 2), "lava")
    walker = Walker(game, START, GOAL)
    trail = arrives(walker)
    assert (trail[:, 1] == 64).all() and trail[(trail[:, 2] > 0) & (trail[:, 2] < 3), 0].min() >= 7.3
    game.voxels.set((7, level, 1), "lava")
    walker.agent.target = START
    walker.walk()
    assert walker.agent.state == "blocked"


def test_it_swims_only_when_that_is_much_shorter(game):
    corridor(game)
    game.voxels.fill((1, 61, 0), (6, 63, 3), "water")
    walker = Walker(game, START, GOAL)
    assert (arrives(walker)[:, 1] == 64).all()
    game.voxels.fill((7, 61, 0), (7, 63, 3), "water")
    walker.agent.target = START
    assert arrives(walker)[:, 1].min() < 63.6


@pytest.mark.parametrize(
    ("drop", "down", "up"), [(1, True, True), (2, True, False), (3, True, False), (4, False, False)]
)
def test_it_jumps_up_one_block_and_drops_down_three(game, drop, down, up):
    game.voxels.fill((2, 64, 8), (6, 63 + drop, 12), "stone")
    top = (4.5, 64 + drop, 10.5)
    walkers = Walker(game, top, GOAL), Walker(game, (12.5, 64, 10.5), top)
    game.tick(8 * 60)
    assert [walker.agent.state for walker in walkers] == ["arrived" if can else "blocked" for can in (down, up)]


@pytest.mark.parametrize("width", [0.1, 0.3, 0.5, 0.9, 1.2, 1.4, 2.4])
def test_any_size_goes_down_a_step_at_any_angle(game, width):
    game.voxels.fill((0, 64, 5), (20, 64, 25), "stone")
    for across in (0, 1, 2, 4, 8):
        walker = Walker(game, (10.5 - across, 65, 8.5), (10.5 + across, 64, 0.5), width=width, speed=5)
        arrives(walker, 5)
        game.world.despawn(walker.entity)


def test_it_gets_down_from_a_bench_beside_a_table(game):
    put(game, "ecsworld:townhouse", (0.3, 64, 0.2), turn=math.degrees(0.6))
    arrives(Walker(game, (-0.58, 64.84, -0.84), (-9, 64, -9), speed=4), 15)


def test_it_gives_up_a_way_that_it_cannot_take_and_tries_again_later(game):
    def hold_back(world, dt):
        walker.transform.position.z = max(walker.feet.z, 1.5)

    corridor(game)
    game.voxels.fill((1, 64, 0), (7, 68, 0), "stone")
    game.voxels.fill((4, 64, 0), (4, 65, 0), "air")
    game._run.app.add_system(hold_back)
    (walker := Walker(game, START, GOAL)).walk()
    assert walker.agent.state == "blocked"
    game._run.app.remove_system(hold_back)
    game.tick(25 * 60)
    assert walker.agent.state == "arrived"


@pytest.mark.parametrize("speed", [0.5, 3, 15])
def test_it_climbs_and_descends_a_hill_of_whole_blocks_at_any_speed(game, speed):
    for n in range(3):
        game.voxels.fill((-9, 64 + n, n), (19, 64 + n, 5 - n), "stone")
    assert arrives(Walker(game, (4.5, 64, 7.5), (4.5, 64, -3), speed=speed), 40)[:, 1].max() >= 67


@pytest.mark.parametrize(
    ("width", "height", "way"),
    [(0.4, 0.9, 1), (0.6, 1.8, 3), (1, 2, 3), (1.4, 1.8, 5.5), (2, 3, 5.5), (2.1, 1, None), (0.6, 3.1, None)],
)
def test_it_takes_the_nearest_gap_that_it_fits(game, width, height, way):
    corridor(game)
    game.voxels.fill((1, 64, 0), (7, 68, 0), "stone")
    game.voxels.set((1, 64, 0), "air")
    game.voxels.fill((3, 64, 0), (3, 65, 0), "air")
    game.voxels.fill((5, 64, 0), (6, 66, 0), "air")
    walker = Walker(game, (1 + width / 2, 64, 3), (1 + width / 2, 64, -3), width=width, height=height)
    trail = walker.walk()
    assert walker.agent.state == ("blocked" if way is None else "arrived")
    if way is not None:
        assert trail[np.abs(trail[:, 2] - 0.5).argmin(), 0] == pytest.approx(way + 0.5, abs=0.5)


def test_it_follows_a_dug_wall_and_a_new_one_within_half_a_second(game):
    corridor(game)
    game.voxels.fill((1, 64, 0), (7, 68, 0), "stone")
    walker = Walker(game, START, GOAL)
    assert len(walker.walk()) < 30 and walker.agent.state == "blocked"
    game.voxels.fill((7, 64, 0), (7, 65, 0), "air")
    game.tick(30)
    assert walker.agent.state == "moving" and walker.body.velocity.z < -1
    game.voxels.fill((7, 64, 0), (7, 65, 0), "stone")
    game.tick(30)
    assert walker.agent.state == "blocked" and walker.body.velocity == Vec3()


def test_it_takes_a_short_cut_that_opens_while_it_walks(game):
    game.voxels.fill((-9, 64, 0), (19, 66, 0), "stone")
    walker = Walker(game, (4.5, 64, 3), GOAL)
    game.tick(30)
    game.voxels.fill((4, 64, 0), (4, 65, 0), "air")
    assert len(arrives(walker)) < 5 * 60


@pytest.mark.parametrize("how", ["swung", "hidden", "no collider", "no Transform", "despawned"])
def test_it_follows_a_door_that_opens_within_half_a_second(game, tmp_path, how):
    corridor(game)
    game.voxels.fill((1, 64, 0), (7, 68, 0), "stone")
    game.voxels.fill((4, 64, 0), (4, 65, 0), "air")
    door = put(game, model(tmp_path, door=box((0, 0, -0.03), (1, 2, 0.03))), (4, 64, 0.5))
    walker = Walker(game, START, GOAL)
    game.tick(40)
    assert walker.agent.state == "blocked"
    if how == "swung":
        game.world.get(game.world.resource(Props).node(door, "door"), Transform).rotation = from_degrees(0, 90, 0)
    elif how == "hidden":
        game.world.query(Primitive)[0][1][0].visible = False
    elif how == "no Transform":
        game.world.remove(door, Transform)
    elif how == "no collider":
        game.world.add(door, Collider("none"))
    else:
        game.world.despawn(door)
    game.tick(30)
    assert walker.agent.state == "moving"
    arrives(walker)


def test_it_goes_round_a_crate_that_has_a_body(game, tmp_path):
    put(game, model(tmp_path, crate=box((-2, 0, -0.5), (2, 2, 0.5))), (4.5, 64, 2), Body(width=1, height=2))
    assert len(arrives(Walker(game, START, GOAL))) < 7 * 60


@pytest.mark.parametrize("half", [0.4, 1, 3])
def test_it_arrives_beside_a_target_that_is_a_solid_prop(game, tmp_path, half):
    rock = put(game, model(tmp_path, rock=box((-half, 0, -half), (half, 2, half))), GOAL)
    x, y, z = arrives(Walker(game, START, rock))[-1]
    assert y == 64 and max(abs(x - GOAL[0]), abs(z - GOAL[2])) < half + 0.7


@pytest.mark.parametrize(("height", "reach"), [(4, 5), (8, 15)])
def test_an_archer_comes_within_range_of_a_target_that_cannot_be_walked_to(game, height, reach):
    game.voxels.fill((-15, 64, 14), (-15, 63 + height, 14), "stone")
    game.teleport((-14.5, 64 + height, 14.5))
    walker = Walker(game, (9, 64, 5), game.player, stop_distance=reach)
    arrives(walker)
    assert reach - 2 < math.dist(walker.feet, game.position) <= reach


def test_it_chases_the_player_and_sets_off_again_when_they_move(game):
    walker = Walker(game, START, game.player, speed=6)
    arrives(walker)
    game.press("w")
    game.tick(30)
    assert walker.agent.state == "moving"
    game.tick(150)
    assert math.dist(walker.feet, game.position) < 2
    game.release("w")
    game.tick(60)
    assert walker.agent.state == "arrived" and math.dist(walker.feet, game.position) <= 1.15


def test_one_that_is_shut_in_knows_it_soon_however_large_the_world(new_game):
    game = new_game(radius=8)
    ring(game, (20, 20), (26, 26))
    inside, outside = Walker(game, (23, 64, 23), game.player), Walker(game, (9, 64, 9), (24, 64, 24))
    game.tick(30)
    assert inside.agent.state == outside.agent.state == "blocked"


def test_it_crosses_real_hills_far_from_the_origin(new_game):
    game = new_game(terrain="default", seed=3, radius=4)
    game.teleport((2_000_000, 200, -2_000_000))
    game.settle()
    start, goal = (
        (x, game.world.resource(Solids).surface(x, z, 0.6), z)
        for x, z in ((1_999_970.5, -2_000_020.5), (2_000_030.5, -1_999_980.5))
    )
    arrives(Walker(game, start, goal, speed=5), 60)
