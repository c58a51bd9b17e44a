"""No way of changing a Transform is missed, and one that is still is left alone."""

import copy
import random

import numpy as np
import pytest
from pyglm import glm

from ecsworld import EcsworldError, Mesh, Quat, Vec3
from ecsworld.components import Parent, Prop, Transform
from ecsworld.ecs.packed.vector_arrays import MAX_KEPT_QUATS
from ecsworld.ecs.store import Store
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.props.table import PrimitiveTable


def drawn_at(game, entity):
    table = game.world.resource(Transforms)
    return table.origins[table.row_of[entity]].tolist()


def test_only_what_has_changed_is_updated_even_after_a_plugin_has_read_everything(game):
    crowd = game.world.spawn_many(3 * MAX_KEPT_QUATS, Transform((1, 0, 0)))
    game.tick()
    assert sum(it.position.x * it.rotation.w for _, (it,) in game.world.query(Transform)) > 3000
    with game.world.columns(Transform) as (entities, (transform,)):
        transform.position += (entities == crowd[5])[:, None]
    game.tick()
    table = game.world.resource(Transforms)
    assert [entity for entity in crowd if table.states[table.row_of[entity]]] == [crowd[5]]
    assert len(game.world.resource(Store).table(Transform).by_name["rotation"].lent) <= MAX_KEPT_QUATS + 2


def test_a_vector_or_a_rotation_that_was_kept_still_moves_its_entity_much_later(game):
    entity = game.world.spawn(transform := Transform((1, 2, 3)))
    position, rotation = transform.position, transform.rotation
    game.tick(100)
    position[1], rotation.w, rotation.y = 9, 0, 1
    game.tick()
    assert drawn_at(game, entity) == [1, 9, 3] and transform.world_matrix[0].x == -1


def test_one_transform_may_serve_two_entities_and_a_copy_serves_none(game):
    shared = Transform((1, 0, 0))
    first = game.world.spawn(shared)
    game.tick()
    second, copies = game.world.spawn(shared), (copy.copy(shared), copy.deepcopy(shared))
    game.tick()
    shared.position += Vec3(1, 0, 0)
    game.tick()
    assert drawn_at(game, first) == drawn_at(game, second) == [2, 0, 0]
    assert all(each == Transform((1, 0, 0)) and each.world_matrix[3].x == 1 for each in copies)


@pytest.mark.parametrize("change", ["it.position.y = nan", "at = it.position; at *= inf", "it.rotation.w = 0"])
def test_a_bad_value_in_place_is_named_once_and_the_last_good_one_comes_back(game, change):
    entity = game.world.spawn(transform := Transform((1, 70, 3)))
    game.tick()
    exec(change, {"it": transform, "nan": float("nan"), "inf": float("inf")})
    with pytest.raises(ValueError, match=f"entity {entity} holds NaN"):
        game.tick()
    game.tick()
    assert transform == Transform((1, 70, 3))


@pytest.mark.parametrize("ticks_since_read", [0, 1])
def test_adding_nan_is_refused_at_its_line(game, ticks_since_read):
    game.world.spawn(transform := Transform((1, 70, 3)))
    assert transform.position.y == 70
    game.tick(ticks_since_read)
    with pytest.raises(EcsworldError, match=r"position.*nan"):
        transform.position += Vec3(float("nan"))
    game.tick()
    assert transform == Transform((1, 70, 3))


def slow_matrix(world, entity):
    parent, it = world.try_get(entity, Parent), world.try_get(entity, Transform) or Transform()
    local = glm.translate(it.position) * glm.mat4_cast(glm.normalize(it.rotation)) * glm.scale(it.scale)
    return local if parent is None else slow_matrix(world, parent.entity) * local


@pytest.mark.parametrize("seed", range(3))
def test_matrices_bounds_and_the_spatial_hash_agree_with_a_slow_version(game, seed):
    world, numbers, entities, size = game.world, random.Random(seed), [], Vec3(1, 2, 3)

    def vector(reach):
        return Vec3(*(numbers.uniform(-reach, reach) for _ in range(3)))

    for _ in range(60):
        entities.append(world.spawn(Transform(vector(9) + Vec3(99)), Prop(Mesh.box(size))))
        for entity in filter(world.alive, numbers.choices(entities, k=8)):
            it, older = (
                world.try_get(entity, Transform),
                [each for each in entities if each < entity and world.alive(each)],
            )
            match numbers.randrange(16) if it else 0:
                case 0:
                    world.add(entity, Transform(vector(9)))
                case 1 | 2 if older:
                    world.add(entity, Parent(numbers.choice(older)))
                case 3:
                    world.remove(entity, numbers.choice([Parent, Transform]))
                case 4 if numbers.random() < 0.3:
                    world.despawn(entity)
                case 5 | 6:
                    it.rotation = Quat(vector(3))
                case 7:
                    it.scale = vector(2)
                case _:
                    it.position += vector(3)
        game.tick()
        table = world.resource(PrimitiveTable)
        for row, (placement, _) in table.owners.items():
            if (it := world.try_get(placement.entity, Transform)) is not None:
                matrix = slow_matrix(world, placement.entity)
                corners = np.array([matrix * (size * (Vec3(*corner) - 0.5)) for corner in np.ndindex(2, 2, 2)])
                assert np.allclose(it.world_matrix, matrix) and np.allclose(table.matrix(row), matrix)
                assert np.allclose(table.boxes[row], [*corners.min(axis=0), *corners.max(axis=0)])
                assert all(row in table.within([*at - 1e-6, *at + 1e-6]) for at in corners[::7])
    assert len(table) > 20


@pytest.mark.parametrize("count", [1, 100])
def test_a_rotation_changed_in_place_is_seen_among_few_or_many(game, count):
    crowd = game.world.spawn_many(count, Transform())
    rotations = [game.world.get(entity, Transform).rotation for entity in crowd]
    game.tick()
    rotations[-1].w, rotations[-1].y = 0, 1
    game.tick()
    assert game.world.get(crowd[-1], Transform).world_matrix[0][0] == -1
