"""Physics.overlap."""

import math

import numpy as np
import pytest
from collision_fixtures import box, model, put, quad

from ecsworld import EcsworldError, Physics
from ecsworld.components import Body, Collider, Name, Player, RigidBody, Transform


def overlap(game, *arguments, **options):
    return game.world.resource(Physics).overlap(*arguments, **options)


def test_it_finds_exactly_the_bodies_in_the_ball_nearest_first_even_before_their_first_step(game):
    random, distances = np.random.default_rng(0), {}
    for feet, (width, height) in zip(random.uniform(-9, 9, (300, 3)), random.uniform(0, 3, (300, 2)), strict=True):
        entity = game.world.spawn(Transform(np.add(feet, (0, 90, 0))), Body(width=width, height=height))
        low, high = feet - (width / 2, 0, width / 2), np.add(feet, (width / 2, height, width / 2))
        distances[entity] = np.linalg.norm(np.clip(0, low, high))
    expected = sorted((entity for entity in distances if distances[entity] <= 5), key=distances.get)
    assert overlap(game, (0, 90, 0), 5) == expected and len(expected) > 20
    game.world.get(expected[0], Transform).position.x = 500
    game.world.despawn(expected[1])
    assert overlap(game, (0, 90, 0), 5) == expected[2:]
    assert overlap(game, (0, 90, 0), math.inf, having=Player) == [game.player]


def test_a_prop_counts_by_its_triangles_and_from_inside_but_not_without_a_collider(game, tmp_path):
    slope = put(game, model(tmp_path, slope=quad((0, 0, -5), (0, 0, 5), (8, 8, 5), (8, 8, -5))), (0, 80, 0))
    rock = put(game, model(tmp_path, rock=box((-1, -1, -1), (1, 1, 1))), (8, 80, 0), Name("rock"))
    put(game, model(tmp_path, mist=box((-1, -1, -1), (1, 1, 1))), (8, 80, 0), Collider("none"))
    assert overlap(game, (8, 80, 0), 0.1) == overlap(game, (8, 80, 0), 5.6) == [rock]
    assert overlap(game, (8, 80, 0), 5.7) == [rock, slope]
    assert overlap(game, (4, 84, 0), 9) == [slope, rock]
    assert overlap(game, (4, 84, 0), 9, having=(Name, Transform)) == [rock]


def test_a_rigid_body_counts_with_no_solid_prop(game):
    bare = game.world.spawn(Transform((5, 64.5, 5)), RigidBody())
    game.tick(2)
    assert overlap(game, (6, 64.5, 5), 0.6) == [bare] and overlap(game, (6, 64.5, 5), 0.4) == []


def test_a_creature_is_listed_once(game, tmp_path):
    cow = put(
        game, model(tmp_path, head=box((0, 0, 0), (1, 1, 1)), tail=box((-1, 0, 0), (0, 1, 1))), (5, 64, 5), Body()
    )
    assert overlap(game, (5, 64, 5), 2) == [cow]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((0, math.nan, 0), 1), "centre"),
        (((0, 0, 0), -1), "radius"),
        (((0, 0, 0), math.nan), "radius"),
        (((0, 0, 0), 1, "Body"), "having"),
    ],
)
def test_bad_arguments_are_named(game, arguments, message):
    with pytest.raises(EcsworldError, match=message):
        overlap(game, *arguments)
