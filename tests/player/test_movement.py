"""Looking, walking, jumping, sneaking, swimming and flying, by key presses."""

import math
from itertools import pairwise

import pytest
from support import hold, tap

from ecsworld import Daytime, EcsworldError, Input, Stage, Time, Vec3
from ecsworld.components import Body, Player, Transform
from ecsworld.core.input import Devices
from ecsworld.core.view import View
from ecsworld.launch import Launch, build_app
from ecsworld.offscreen import Offscreen

START = Vec3(0.5, 64, 0.5)


def player(game):
    return game.world.get(game.player, Player)


def travel(game, *keys, ticks=30, start=START):
    game.teleport(start)
    hold(game, *keys, ticks=ticks)
    return game.position - start


def heights(game, ticks):
    return [game.tick() or game.position.y for _ in range(ticks)]


def test_a_player_left_alone_stays_put(game):
    game.tick(30)
    assert game.position == START
    assert tuple(game.world.resource(View).eye) == pytest.approx((0.5, 65.62, 0.5))


@pytest.mark.parametrize(
    ("key", "yaw", "way"),
    [("w", 0, (0, -1)), ("s", 0, (0, 1)), ("a", 0, (-1, 0)), ("d", 0, (1, 0)), ("w", 90, (-1, 0)), ("d", 90, (0, -1))],
)
def test_each_key_walks_its_way(game, key, yaw, way):
    player(game).yaw = yaw
    # Half a second at 4.5 blocks a second, less a moment to get going.
    assert tuple(travel(game, key)) == pytest.approx((2.1 * way[0], 0, 2.1 * way[1]), abs=0.15)


@pytest.mark.parametrize("flying", [False, True])
def test_w_follows_yaw_alone(game, flying):
    player(game).flying, moves = flying, []
    for pitch in (0, 90, -90):
        player(game).pitch = pitch
        moves.append(travel(game, "w", ticks=10, start=Vec3(0.5, 64 + 5 * flying, 0.5)))
    assert moves[0].y == 0 and moves[0].z < -0.4
    assert tuple(moves[1]) == pytest.approx(tuple(moves[0]), abs=0.15)
    assert moves[2] == moves[1]


def test_sprinting_is_faster_sneaking_slower_and_a_diagonal_neither(game):
    walk, diagonal, sprint, sneak = (
        math.hypot(*travel(game, "w", *keys)) for keys in ((), ("d",), ("ctrl",), ("shift",))
    )
    assert diagonal == pytest.approx(walk)
    assert sprint > 1.3 * walk > 2.6 * sneak > 0


def test_the_player_stops_soon_after_the_key_is_let_go(game):
    moved = travel(game, "w")
    game.tick(40)
    assert abs((game.position - START - moved).z) < 0.3


def test_the_mouse_turns_the_view_and_pitch_is_clamped(game):
    player(game).pitch = 0
    game.move_mouse(90 / 0.12, 0)
    game.tick(2)
    assert tuple(game.world.resource(View).forward) == pytest.approx((1, 0, 0), abs=1e-9)
    for pixels, pitch in ((5000, 90), (-9000, -90)):
        game.move_mouse(0, pixels)
        game.tick()
        assert player(game).pitch == pitch
        assert game.world.resource(View).forward.y == pytest.approx(pitch / 90)


def test_the_arrow_keys_turn_the_view_without_a_mouse(game):
    player(game).pitch = 0
    hold(game, "left", "up", ticks=15)
    assert (player(game).yaw, player(game).pitch) == pytest.approx((30, 30))


def test_a_jump_clears_one_block_and_not_two(game):
    game.voxels.fill((0, 64, -2), (0, 64, -4), "stone")
    game.voxels.fill((0, 64, -5), (0, 66, -5), "stone")
    assert tuple(travel(game, "w")) == pytest.approx((0, 0, -1.2))
    hold(game, "w", "space", ticks=100)
    game.tick(40)
    assert tuple(game.position) == pytest.approx((0.5, 65, -3.7))


def test_a_ceiling_stops_a_jump(game):
    game.voxels.set((0, 66, 0), "stone")
    game.press("space")
    assert max(heights(game, 20)) == pytest.approx(66 - 1.8)


def test_there_is_no_jumping_in_mid_air(game):
    assert travel(game, "space", ticks=10, start=Vec3(0.5, 80, 0.5)).y < 0


def test_a_wall_is_slid_along(game):
    game.voxels.fill((-8, 64, -1), (8, 65, -1), "glass")
    moved = travel(game, "w", "d", ticks=40)
    assert moved.z == pytest.approx(-0.2) and moved.x > 1.5


def test_plants_and_torches_are_walked_through(game):
    game.voxels.set((0, 64, -1), "poppy")
    game.voxels.set((0, 64, -2), "torch")
    assert travel(game, "w", ticks=60).z < -4


def test_slabs_and_stairs_are_walked_up_and_the_eye_eases(game):
    game.voxels.set((0, 64, -1), "oak_slab")
    game.voxels.fill((0, 64, -2), (0, 64, -3), "stone")
    game.voxels.set((0, 65, -3), "oak_stairs[facing=north]")
    game.voxels.fill((0, 65, -4), (0, 65, -9), "stone")
    game.press("w")
    eyes = [game.tick() or game.world.resource(View).eye.y for _ in range(80)]
    assert game.position.y == 66 and game.position.z < -4
    assert all(0 <= after - before < 0.25 for before, after in pairwise(eyes))


def test_a_slab_under_a_low_ceiling_is_not_climbed(game):
    game.voxels.set((0, 64, -1), "oak_slab")
    game.voxels.set((0, 66, -1), "stone")
    assert tuple(travel(game, "w")) == pytest.approx((0, 0, -0.2))


def test_sneaking_lowers_the_eye_and_holds_an_edge(game):
    game.voxels.set((0, 69, 0), "stone")
    moved = travel(game, "shift", "w", "d", ticks=70, start=Vec3(0.5, 70, 0.5))
    assert moved.y == 0 and 0.5 < moved.x < 0.8 and 0.5 < -moved.z < 0.8
    assert game.world.resource(View).eye.y < 71.5
    hold(game, "w", ticks=60)
    assert game.position.y == 64


def test_in_water_the_player_sinks_slowly_swims_up_and_climbs_out(game):
    game.voxels.fill((-2, 55, -2), (2, 63, 2), "water")
    assert -1 < travel(game, start=Vec3(0.5, 61, 0.5)).y < -0.1
    hold(game, "space", ticks=130)
    assert game.world.resource(View).eye.y > 64 > game.position.y
    hold(game, "space", "w", ticks=90)
    game.tick(40)
    assert game.position.y == 64 and game.position.z < -2


def test_flight_hovers_rises_sinks_and_ends(game):
    tap(game, "f")
    hold(game, "space", ticks=20)
    game.tick(50)
    hover = heights(game, 10)
    assert hover[0] > 66 and hover[-1] == pytest.approx(hover[0], abs=0.01)
    hold(game, "shift", ticks=8)
    assert 64 < game.position.y < hover[0] - 0.3
    tap(game, "f")
    game.tick(40)
    assert game.position.y == 64


@pytest.mark.parametrize(("gap", "flying"), [(6, True), (30, False)])
def test_a_quick_double_jump_starts_flight(game, gap, flying):
    tap(game, "space")
    game.tick(gap)
    tap(game, "space")
    assert player(game).flying == flying


@pytest.mark.parametrize("speed", [100, 1e4, 1e9, 1e300])
def test_no_speed_tunnels_through_a_thin_floor_or_wall(game, speed):
    game.voxels.set((0, 200, 0), "oak_slab")
    game.voxels.set((9, 64, 0), "glass")
    falling = game.world.spawn(Transform((0.5, 300, 0.5)), Body(velocity=Vec3(0, -speed, 0)))
    flying = game.world.spawn(Transform((-12, 64, 0.5)), Body(velocity=Vec3(speed, 0, 0)))
    game.tick(65)
    assert game.world.get(falling, Transform).position.y == 200.5
    assert game.world.get(flying, Transform).position.x == pytest.approx(8.7)


def test_a_player_who_falls_out_of_the_world_is_brought_back(game):
    game.teleport((5, -120, 5))
    game.tick(60)
    assert game.position == START


def test_a_player_walled_in_by_an_edit_can_walk_out(game):
    game.voxels.fill((0, 64, 0), (0, 65, 0), "stone")
    assert travel(game, "w").z < -1.5


def test_a_velocity_of_nan_is_named(game):
    game.world.get(game.player, Body).velocity.x = math.nan
    with pytest.raises(EcsworldError, match="velocity must be three finite numbers"):
        game.tick()


def test_escape_pauses_everything_and_resumes(game):
    game.teleport((0.5, 80, 0.5))
    tap(game, "escape")
    hours = game.world.resource(Daytime).hours
    game.move_mouse(100, 0)
    tap(game, "f")
    hold(game, "w", ticks=10)
    assert (game.position, game.world.resource(Daytime).hours) == (Vec3(0.5, 80, 0.5), hours)
    tap(game, "escape")
    assert game.position.y < 80
    assert (player(game).yaw, player(game).flying, game.position.z) == (0, False, 0.5)


def test_losing_the_focus_pauses_and_releases_the_keys(game):
    game.press("w")
    game.tick()
    game.world.resource(Devices).lost_focus = True
    game.tick()
    assert game.world.resource(Time).paused
    assert not game.world.resource(Input).held("forward")


def test_keys_can_be_rebound(game):
    game.world.resource(Input).rebind("forward", "z")
    assert travel(game, "w", ticks=5).z == 0
    assert travel(game, "Z", ticks=5).z < 0


def test_a_mistyped_key_or_action_is_explained(game):
    with pytest.raises(EcsworldError, match="Did you mean 'space'"):
        game.press("spcae")
    with pytest.raises(EcsworldError, match="Did you mean 'forward'"):
        game.world.resource(Input).held("forwards")


def at_frame_times(*plugins):
    return Offscreen(build_app(Launch(radius=1, size=(32, 18), terrain="flat", plugins=plugins), lockstep=True))


@pytest.mark.parametrize("steps_a_frame", [0.1, 1, 3])
def test_a_tap_is_seen_exactly_once_however_many_fixed_steps_its_frame_has(steps_a_frame):
    seen = {Stage.FIXED_UPDATE: [], Stage.UPDATE: []}

    def watch(app):
        for stage, presses in seen.items():
            app.add_system(lambda world, dt, into=presses: into.append(world.resource(Input).pressed("fly")), stage)

    with at_frame_times(watch) as run:
        run.app.tick(steps_a_frame / 60)
        run.app.resource(Devices).events += [("f", True), ("f", False)]
        for _ in range(25):
            run.app.tick(steps_a_frame / 60)
    assert [sum(presses) for presses in seen.values()] == [1, 1]


def test_the_frame_rate_does_not_change_where_the_player_goes():
    ends = set()
    for rate in (4, 60, 144):
        with at_frame_times() as run:
            run.settle()
            run.app.resource(Devices).events += [("w", True), ("space", True)]
            for _ in range(rate // 2):
                run.app.tick(1 / rate)
            ends.add(tuple(run.app.world.get(run.player(), Transform).position))
    assert len(ends) == 1
