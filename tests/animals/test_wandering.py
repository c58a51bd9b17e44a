"""Props with a Wander, mostly the bundled sheep."""

import numpy as np
import pytest
from block_steps import step
from collision_fixtures import box, model, put
from gltf_fixtures import Builder
from pyglm import glm

from ecsworld import Vec3
from ecsworld.components import Animation, Body, NavAgent, Prop, Transform
from ecsworld.components.animals import Stroll, Wander
from ecsworld.props.models.prepared import load_prepared
from ecsworld.scene.demo import BUNDLED

MODELS = BUNDLED.parent / "models"


def run(game, seconds):
    """Yields after each tick."""
    for _ in range(round(seconds * 60)):
        game.tick()
        yield


def add_sheep(game, x, z, **options):
    transform = Transform((x, 64, z))
    sheep = game.world.spawn(transform, Prop(MODELS / "sheep.glb"), Wander(**options))
    game.settle()
    return sheep, transform


def test_a_sheep_walks_head_first_near_its_home_and_rests_between_walks(game):
    sheep, transform = add_sheep(game, 5, 5, radius=3, speed=2, rests=("Graze",))
    walked = {"Walk": 0.0, "Graze": 0.0}
    for _ in run(game, 20):
        if (animation := game.world.try_get(sheep, Animation)) is not None:
            moved = game.world.get(sheep, Body).moved
            walked[animation.clip] += glm.length(moved)
            assert glm.dot(moved, transform.rotation * Vec3(0, 0, 1)) == pytest.approx(glm.length(moved), abs=1e-6)
            assert glm.distance(transform.position, Vec3(5, 64, 5)) < 3.5
    assert walked["Walk"] > 4 and walked["Graze"] < 1e-6


def test_a_wanderer_finds_its_models_own_clips_and_does_without_those_that_it_lacks(game, tmp_path):
    b = Builder()
    b.show()
    for name in ("Sidewalk", "Walking_Backwards", "Walking_A"):
        b.document.animations[b.clip(0, "translation", [0, 1], [(0, 0, 0)] * 2)].name = name
    walker = game.world.spawn(Transform((5, 64, 5)), Prop(b.write(tmp_path / "a.glb")), Wander())
    game.settle()
    clips = set()
    for _ in range(40):
        step(game, 10)
        clips.add(getattr(game.world.try_get(walker, Animation), "clip", None))
    assert clips == {None, "Walking_A"}


def test_a_sheep_stops_before_its_head_is_in_a_wall(game):
    game.voxels.fill((0, 64, 8), (10, 66, 8), "bricks")
    sheep, transform = add_sheep(game, 5, 5, speed=2)
    step(game)
    stroll = game.world.get(sheep, Stroll)
    stroll.goal, stroll.remaining = Vec3(5, 64, 7.9), 10
    while stroll.goal is not None:
        step(game)
    head = load_prepared(MODELS / "sheep.glb").span(np.array([0.0, 0.0, 1.0]))[1]
    assert transform.position.z + head == pytest.approx(7.96, abs=0.04)


def test_sheep_stroll_the_same_way_each_time(new_game):
    ends = []
    for _ in range(2):
        game = new_game()
        _, transform = add_sheep(game, 5, 5, speed=2)
        list(run(game, 7))
        ends.append(Vec3(transform.position))
    assert ends[0] == ends[1] != Vec3(5, 64, 5)


def test_a_sheep_hops_up_a_block(game):
    game.voxels.fill((1, 64, 1), (14, 64, 14), "stone")
    game.voxels.fill((7, 64, 7), (8, 64, 8), "air")
    sheep, transform = add_sheep(game, 8, 8, speed=2)
    assert any(transform.position.y == 65 and game.world.get(sheep, Body).on_ground for _ in run(game, 20))


def test_a_sheep_keeps_out_of_water(game):
    game.voxels.fill((1, 63, 1), (14, 63, 14), "water")
    game.voxels.fill((6, 63, 6), (9, 63, 9), "grass")
    _, transform = add_sheep(game, 8, 8, speed=2)
    path = np.array([tuple(transform.position) for _ in run(game, 20)])
    assert (path[:, 1] == 64).all() and np.ptp(path, axis=0).max() > 1


def test_a_sheep_finds_its_way_out_of_a_gate_but_does_not_hop_a_fence(game, tmp_path):
    sides = box((-2, 0, -2), (2, 0.9, -1.9)) + box((-2, 0, 1.9), (2, 0.9, 2)) + box((-2, 0, -2), (-1.9, 0.9, 2))
    put(game, model(tmp_path, fence=sides), (8, 64, 8))
    gate = put(game, model(tmp_path, gate=box((1.9, 0, -2), (2, 0.9, 2))), (8, 64, 8))
    _, transform = add_sheep(game, 8, 8, radius=7, speed=3)
    path = np.array([tuple(transform.position) for _ in run(game, 30)])
    assert np.abs(path - (8, 64, 8)).max() < 1.9 and np.ptp(path, axis=0).max() > 1
    game.world.despawn(gate)
    assert any(transform.position.x < 6 for _ in run(game, 90))


def test_a_sheep_in_water_swims_ashore(game):
    game.voxels.fill((6, 61, 6), (9, 63, 9), "water")
    sheep, transform = add_sheep(game, 8, 8, speed=2)
    assert any(transform.position.y == 64 and game.world.get(sheep, Body).on_ground for _ in run(game, 40))


def test_a_wanderer_can_be_called_away_and_left_to_wander_again(game):
    sheep, transform = add_sheep(game, 8, 8)
    game.tick(5)
    game.world.add(sheep, agent := NavAgent(game.player, stop_distance=2))
    game.world.remove(sheep, Wander)
    game.tick(300)
    assert agent.state == "arrived"
    game.world.add(sheep, Wander(speed=3))
    assert any(glm.distance(transform.position, game.position) > 6 for _ in run(game, 15))
    game.world.remove(sheep, Wander)
    assert game.world.try_get(sheep, NavAgent) is None and game.world.get(sheep, Body).velocity.x == 0
