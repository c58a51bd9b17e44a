"""Agents together."""

import math

import numpy as np
import pytest
from collision_fixtures import box, model, put
from navigation_fixtures import Walker, least_gap, ring

from ecsworld.components import Animation, Prop
from ecsworld.navigation import graph_store, navigator


@pytest.fixture
def game(new_game):
    game = new_game(radius=2)
    game.teleport((-14.5, 64, 14.5))
    return game


def crowd(game, count, corner, target, across=8, **options):
    places = ((corner[0] + n % across, 64, corner[1] + n // across) for n in range(count))
    return [Walker(game, place, target, **options) for place in places]


def wall_with_door(game, tmp_path, kind):
    """Along z = 0, with its door at x = 4.5."""
    ring(game, (-3, -13), (12, 13))
    if kind == "blocks":
        game.voxels.fill((-3, 64, 0), (12, 66, 0), "stone")
        game.voxels.fill((4, 64, 0), (4, 65, 0), "air")
    else:
        halves = box((-9, 0, -0.1), (-0.5, 3, 0.1)) + box((0.5, 0, -0.1), (9, 3, 0.1))
        put(game, model(tmp_path, wall=halves), (4.5, 64, 0.5), turn=9)


@pytest.mark.parametrize("kind", ["blocks", "prop"])
def test_forty_queue_through_one_door_and_keep_apart(game, tmp_path, kind):
    wall_with_door(game, tmp_path, kind)
    walkers = crowd(game, 40, (1, 4), (4.5, 64, -8), stop_distance=3.5)
    gaps = []
    for _ in range(30 * 6):
        game.tick(10)
        gaps.append(least_gap(walkers))
    assert [walker.agent.state for walker in walkers] == ["arrived"] * 40
    assert min(gaps) > 0.45 and gaps[-1] > 0.58


@pytest.mark.parametrize("kind", ["blocks", "prop"])
def test_two_groups_pass_each_other_in_one_door(game, tmp_path, kind):
    wall_with_door(game, tmp_path, kind)
    walkers = crowd(game, 8, (1, 4), (4.5, 64, -9), stop_distance=2) + crowd(
        game, 8, (1, -4), (4.5, 64, 9), stop_distance=2
    )
    game.tick(25 * 60)
    assert {walker.agent.state for walker in walkers} == {"arrived"}


def test_two_that_meet_head_on_step_aside(game):
    walkers = Walker(game, (0.5, 64, 0.5), (10.5, 64, 0.5)), Walker(game, (10.5, 64, 0.5), (0.5, 64, 0.5))
    for _ in range(4 * 60):
        game.tick()
        assert least_gap(walkers) > 0.55
    assert {walker.agent.state for walker in walkers} == {"arrived"}


def test_an_idle_one_in_the_door_does_not_close_it(game, tmp_path):
    wall_with_door(game, tmp_path, "blocks")
    Walker(game, (4.5, 64, 0.5), None)
    walker = Walker(game, (4.5, 64, 5), (4.5, 64, -5))
    walker.walk(10)
    assert walker.agent.state == "arrived"


@pytest.mark.parametrize("below", ["air", "lava"])
def test_nobody_is_pushed_off_a_narrow_bridge(game, below):
    ring(game, (-3, -13), (12, 13))
    game.voxels.fill((-2, 58, -3), (11, 63, 3), below)
    game.voxels.fill((4, 63, -3), (4, 63, 3), "stone")
    walkers = crowd(game, 32, (1, 5), (4.5, 64, -9), stop_distance=3.5)
    game.tick(25 * 60)
    assert {(walker.agent.state, walker.feet.y) for walker in walkers} == {("arrived", 64)}


def test_a_crowd_surrounds_the_player_without_crushing_or_moving_them(game):
    game.teleport((4, 64, -6))
    walkers = crowd(game, 64, (1, 4), game.player)
    game.tick(12 * 60)
    distances = np.array([math.dist(walker.feet, game.position) for walker in walkers])
    assert tuple(game.position) == (4, 64, -6) and 0.5 < distances.min() < distances.max() < 5.5
    assert least_gap(walkers) > 0.55
    game.tick(12 * 60)
    before = [walker.feet for walker in walkers]
    game.tick(60)
    assert {walker.agent.state for walker in walkers} == {"arrived"} and [walker.feet for walker in walkers] == before
    game.teleport((-9, 64, -9))
    game.tick(20)
    assert {walker.agent.state for walker in walkers} == {"moving"}


@pytest.mark.parametrize("width", [0.2, 0.9, 1.2])
def test_agents_on_one_spot_spread_out(game, width):
    walkers = [
        Walker(game, (4, 64, 4), None, Prop("ecsworld:sheep"), Animation("Idle"), width=width) for _ in range(60)
    ]
    game.tick(5 * 60)
    assert least_gap(walkers) > width and {walker.feet.y for walker in walkers} == {64}


def ends_of_a_run(new_game):
    game = new_game(radius=2)
    game.voxels.fill((-9, 64, 2), (9, 66, 2), "stone")
    walkers = crowd(game, 24, (-4, 5), game.player) + [Walker(game, (n, 64, -9), (-n, 64, 12)) for n in range(8)]
    game.tick(100)
    game.voxels.fill((0, 64, 2), (0, 65, 2), "air")
    game.tick(500)
    return [(tuple(walker.feet), walker.agent.state) for walker in walkers]


def test_a_run_repeats_exactly(new_game):
    assert ends_of_a_run(new_game) == ends_of_a_run(new_game)


def test_searches_keep_to_their_budget_and_a_long_one_holds_up_no_other(new_game, monkeypatch):
    game, spent, plan = new_game(radius=6), [], navigator._plan
    monkeypatch.setattr(navigator, "_plan", lambda *arguments: spent.append(plan(*arguments)) or spent[-1])
    game.voxels.fill((-140, 64, 4), (140, 66, 4), "stone")
    hopeless = Walker(game, (0, 64, 9), (0, 64, -9))
    game.tick(3)
    near = Walker(game, (5, 64, 9), (15, 64, 9))
    for _ in range(10):
        spent.clear()
        game.tick()
        assert 0 < sum(spent) < 1.2 * navigator.BUDGET
    assert hopeless.agent.state == "moving" and near.feet.x > 5.1
    hopeless.walk()
    assert hopeless.agent.state == "blocked"


def test_a_graph_that_fills_up_starts_again_larger(new_game, monkeypatch):
    monkeypatch.setattr(graph_store, "FIRST_CAPACITY", 256)
    game = new_game(radius=2)
    game.voxels.fill((-9, 64, 2), (9, 66, 2), "stone")
    walker = Walker(game, (0, 64, 9), game.player)
    walker.walk()
    assert walker.agent.state == "arrived" and game.world.resource(graph_store.GraphStore).generation > 1
