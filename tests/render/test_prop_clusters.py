"""Culling by clusters finds exactly the rows that looking at every row does."""

import numpy as np
import pytest

from ecsworld import Mesh
from ecsworld.components import Prop, Transform
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.props import clusters
from ecsworld.render.props.instances import PropInstances
from ecsworld.render.props.kernels import SOLID
from ecsworld.render.props.queue import PropQueue

COUNT = 3001
SIDES = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])


def rest(game):
    for _ in range(2 * clusters.QUIET_FRAMES):
        game.settle()


@pytest.fixture
def props(game, monkeypatch):
    monkeypatch.setattr(clusters, "MIN_STILL", 100)
    spawned = game.world.spawn_many(COUNT, Transform(), Prop(Mesh.box(3)))
    with game.world.columns(Transform, Prop) as (_, (transform, _)):
        transform.position = np.random.default_rng(0).uniform((-500, 70, -500), (500, 90, 500), (COUNT, 3))
        transform.position[0] = 900_000, 70, 0
    rest(game)
    return spawned


def in_square(world, x, z, half):
    """The props that culling finds, after checking them against plain arithmetic."""
    table, queue = world.resource(PrimitiveTable), world.resource(PropQueue)
    eye, planes = np.array([x, 0.0, z]), np.column_stack([SIDES, [float(half)] * 4])
    near = world.resource(PropInstances).clusters.candidates(eye, planes, np.inf)
    assert near is not None and len(near.rows) < COUNT / 4
    queue.fill(SOLID, eye, planes, np.inf)
    boxes = table.boxes[: table.end]
    touches = ((boxes[:, 0:3:2] <= eye[::2] + half) & (boxes[:, 3:6:2] >= eye[::2] - half)).all(axis=1)
    assert queue.rows.tolist() == np.flatnonzero(touches & (table.transform_rows[: table.end] >= 0)).tolist()
    assert sorted(queue.bounds[0][queue.bounds[1]].tolist()) == sorted(boxes[queue.rows].tolist())
    return table.props[queue.rows].tolist()


def test_still_props_are_found_everywhere(game, props):
    found = [in_square(game.world, x, z, 50) for x in range(-450, 500, 100) for z in range(-450, 500, 100)]
    assert set().union(*found) == set(props[1:])
    assert in_square(game.world, 900_000, 0, 5) == props[:1]


def test_props_that_move_come_or_go_are_followed_at_once(game, props):
    world = game.world
    moved, despawned, unplaced, *staying = in_square(world, 0, 0, 50)
    world.get(moved, Transform).position = 2000, 70, 0
    world.despawn(despawned)
    world.remove(unplaced, Transform)
    new = [world.spawn(Transform((2000, 70, 9)), Prop(Mesh.box(3))) for _ in range(2)]
    game.settle()
    assert in_square(world, 0, 0, 50) == staying
    assert sorted(in_square(world, 2000, 0, 20)) == [moved, *new]
    world.add(unplaced, Transform((0, 70, 0)))
    game.settle()
    assert unplaced in in_square(world, 0, 0, 50)


def test_a_crowd_is_grouped_again_once_it_has_stopped_and_after_it_has_gone(game, props):
    with game.world.columns(Transform, Prop) as (_, (transform, _)):
        transform.position += 3000, 0, 0
    rest(game)
    assert in_square(game.world, 3000, 0, 50) and not in_square(game.world, 0, 0, 50)
    game.world.despawn_many(props)
    rest(game)
    lone = game.world.spawn(Transform(), Prop(Mesh.box()))
    game.settle()
    queue = game.world.resource(PropQueue)
    queue.fill(SOLID, np.zeros(3), np.column_stack([SIDES, [9.0] * 4]), np.inf)
    assert game.world.resource(PrimitiveTable).props[queue.rows].tolist() == [lone]
