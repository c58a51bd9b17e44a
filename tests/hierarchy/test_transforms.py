"""Still transforms are not polled, and no way of changing one is missed."""

import copy

import numpy as np
import pytest

from ecsworld import Vec3
from ecsworld.components import Transform
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.systems.hierarchy.transforms import SLEEP_EVERY


def drawn_at(game, entity):
    table = game.world.resource(Transforms)
    return table.matrices[table.row_of[entity], :3, 3].tolist()


def test_still_transforms_stop_being_polled_even_after_a_plugin_has_read_them(game):
    for x in range(200):
        game.world.spawn(Transform((x, 0, 0)))
    assert sum(transform.position.x for _, (transform,) in game.world.query(Transform)) > 19_000
    game.tick(SLEEP_EVERY + 1)
    assert len(game.world.resource(Transforms).awake) <= 2, "only the player and the camera"


@pytest.mark.parametrize("keep", [lambda t: t.position, lambda t: np.asarray(t.position)], ids=["vector", "view"])
def test_a_vector_that_was_kept_still_moves_its_entity_much_later(game, keep):
    entity = game.world.spawn(Transform((1, 2, 3)))
    kept = keep(game.world.get(entity, Transform))
    game.tick(2 * SLEEP_EVERY)
    kept[1] = 9
    game.tick()
    assert drawn_at(game, entity) == [1, 9, 3]


def test_a_sleeping_transform_wakes_when_it_is_changed_either_way(game):
    transforms = Transform(), Transform()
    entities = [game.world.spawn(transform) for transform in transforms]
    game.tick(SLEEP_EVERY + 1)
    transforms[0].position.x = 4
    transforms[1].position = (0, 5, 0)
    game.tick()
    assert [drawn_at(game, entity) for entity in entities] == [[4, 0, 0], [0, 5, 0]]


def test_one_transform_may_serve_two_entities_and_a_copy_serves_none(game):
    shared = Transform((1, 0, 0))
    first = game.world.spawn(shared)
    game.tick(SLEEP_EVERY + 1)
    second, copies = game.world.spawn(shared), (copy.copy(shared), copy.deepcopy(shared))
    game.tick(SLEEP_EVERY + 1)
    shared.position += Vec3(1, 0, 0)
    game.tick()
    assert drawn_at(game, first) == drawn_at(game, second) == [2, 0, 0]
    assert all(each == Transform((1, 0, 0)) and each.world_matrix[3].x == 1 for each in copies)


def test_nan_is_named_once_and_the_last_good_place_comes_back(game):
    entity = game.world.spawn(transform := Transform((1, 70, 3)))
    game.tick()
    transform.position.y = float("nan")
    with pytest.raises(ValueError, match=f"entity {entity} holds NaN"):
        game.tick()
    game.tick()
    assert tuple(transform.position) == (1, 70, 3)
