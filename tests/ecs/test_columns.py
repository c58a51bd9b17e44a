"""World.columns, spawn_many and without=."""

import math
import threading
from dataclasses import dataclass, field

import numba
import numpy as np
import pytest

from ecsworld import EcsworldError, Entity, Quat, Time, Vec3, packed
from ecsworld.components import Body, Light, Name, Parent, Transform


@dataclass
class Plain:
    speed: float = 1.0
    eggs: int = 2
    tame: bool = False
    mate: Entity = 0
    velocity: Vec3 = field(default_factory=lambda: Vec3(1, 2, 3))
    facing: Quat = field(default_factory=lambda: Quat(0.5, 0.1, 0.7, 0.5))


@packed
@dataclass
class Fast(Plain):
    pass


@dataclass
class Perched:
    pass


@dataclass
class Bag:
    items: object = field(default_factory=list)


@pytest.fixture(params=[Plain, Fast])
def kind(request):
    return request.param


@pytest.fixture
def flock(world, kind):
    return [world.spawn(kind(speed=n), Transform()) for n in range(4)]


def speeds(world, kind):
    return [it.speed for _, (it,) in world.query(kind)]


def test_each_type_of_field_has_its_shape_and_is_written_back(world, kind, flock):
    with world.columns(kind) as (entities, (it,)):
        found = {name: (getattr(it, name).shape, getattr(it, name).dtype.kind) for name in vars(Plain())}
        assert list(found.values()) == [
            ((4,), "f"),
            ((4,), "i"),
            ((4,), "b"),
            ((4,), "i"),
            ((4, 3), "f"),
            ((4, 4), "f"),
        ]
        assert entities.tolist() == flock and it.facing[0].tolist() == [0.5, 0.1, 0.7, 0.5]
        it.speed *= 2
        it.eggs, it.tame, it.mate, it.facing = 7.0, it.speed > 3, entities[::-1], Quat(0, 1, 0, 0)
        it.velocity[:, 1] = 0
        assert speeds(world, kind) == [0, 1, 2, 3]
    last = world.get(flock[3], kind)
    assert last == kind(6, 7, True, flock[0], Vec3(1, 0, 3), Quat(0, 1, 0, 0))
    assert (type(last.eggs), type(last.tame), type(last.mate)) == (int, bool, int)


@pytest.mark.parametrize("without", [Perched, (Perched,), [Perched, Name], {Name, Perched}])
def test_without_leaves_out_entities_as_they_gain_and_lose_a_class(world, kind, flock, without):
    for change, left in (
        (lambda: world.add(flock[1], Perched()), [0, 2, 3]),
        (lambda: world.remove(flock[1], Perched), range(4)),
    ):
        change()
        with world.columns(kind, without=without) as (entities, (it,)):
            assert it.speed.tolist() == list(left)
        assert [entity for entity, _ in world.query(kind, without=without)] == entities.tolist()


def test_assigning_leaves_the_array_that_was_read_before_as_it_was(world, kind, flock):
    with world.columns(Transform, kind) as (_, (transform, it)):
        transform.position, it.velocity = it.velocity, transform.position
        it.velocity += 1
    assert world.query(Transform, kind)[0][1] == (Transform((1, 2, 3)), kind(0, velocity=Vec3(1)))


@pytest.mark.parametrize("keep", [lambda it: it, lambda it: it[:, 0], lambda it: it.T[0][::1], memoryview])
def test_what_is_kept_from_one_block_is_not_changed_by_the_next(world, kind, flock, keep):
    def step():
        with world.columns(kind) as (_, (it,)):
            it.velocity += 1
            return keep(it.velocity)

    first = step()
    before = first.tolist()
    step()
    assert first.tolist() == before != step().tolist()


def test_no_entities_give_empty_columns(world, kind):
    with world.columns(Transform, kind, Perched) as (entities, (transform, it, _)):
        transform.position += it.velocity * it.speed[:, None]
        assert (entities.shape, it.facing.shape) == ((0,), (0, 4))


def test_a_numba_function_takes_them(world, kind, flock):
    @numba.njit
    def lift(positions, heights):
        for row in range(len(heights)):
            positions[row, 1] += heights[row]

    with world.columns(Transform, kind) as (_, (transform, it)):
        lift(transform.position, it.speed)
    assert [world.get(entity, Transform).position.y for entity in flock] == [0, 1, 2, 3]


def test_nothing_is_written_after_an_exception(world, kind, flock):
    with pytest.raises(ZeroDivisionError), world.columns(kind) as (_, (it,)):
        it.speed += 1
        raise ZeroDivisionError
    assert speeds(world, kind) == [0, 1, 2, 3]


@pytest.mark.parametrize("name", ["speed", "velocity", "facing", "position"])
def test_nan_is_refused_with_its_entity_and_nothing_is_written(world, kind, flock, name):
    refused = pytest.raises(EcsworldError, match=rf"entity {flock[2]}\b.*nan")
    with refused, world.columns(Transform, kind) as (_, (transform, it)):
        transform.scale, it.eggs = 2, 9
        getattr(transform if name == "position" else it, name)[2] = math.nan
    assert [parts for _, parts in world.query(Transform, kind)] == [(Transform(), kind(n)) for n in range(4)]


@pytest.mark.parametrize(("name", "value"), [("position", math.inf), ("rotation", 0)])
def test_a_transform_refuses_by_columns_what_it_refuses_as_an_object(world, flock, name, value):
    with pytest.raises(EcsworldError, match=f"entity {flock[1]}"), world.columns(Transform) as (_, (transform,)):
        getattr(transform, name)[1] = value


def test_a_built_in_component_that_is_not_packed_checks_its_values_and_all_is_undone(world):
    first, second = world.spawn(Body(), Light()), world.spawn(Body(), Light())
    refused = pytest.raises(EcsworldError, match=f"entity {second}.*width")
    with refused, world.columns(Light, Body) as (_, (light, body)):
        light.range, body.width = 3, [1, -1]
    assert (world.get(first, Body), world.get(first, Light)) == (Body(), Light())


def test_other_fields_are_arrays_of_objects(world):
    entity = world.spawn(Bag([1]), Light("red"))
    with world.columns(Bag, Light) as (_, (bag, light)):
        bag.items[0].append(2)
        light.color = (0, 0, 1)
    assert (world.get(entity, Bag), world.get(entity, Light)) == (Bag([1, 2]), Light("blue"))


def test_a_plain_field_that_defies_its_annotation_names_its_entity(world):
    world.spawn(Plain(velocity=(1, 2, 3)))
    odd = world.spawn(Plain(eggs=1.5, mate=None))
    with world.columns(Plain) as (_, (it,)):
        assert it.velocity.tolist() == [[1, 2, 3]] * 2
        for name in ("eggs", "mate"):
            with pytest.raises(EcsworldError, match=rf"Entity {odd} .*Plain\.{name}"):
                getattr(it, name)


def test_what_objects_and_inner_blocks_write_meanwhile_is_kept(world, kind, flock):
    with world.columns(kind) as (_, (outer,)):
        outer.speed[0], outer.velocity[1, 0] = 10, 5
        world.get(flock[1], kind).speed = 11
        world.get(flock[1], kind).velocity.y = 6
        with world.columns(kind) as (_, (inner,)):
            assert inner.speed.tolist() == [0, 11, 2, 3]
            inner.speed[2] = 12
    assert speeds(world, kind) == [10, 11, 12, 3] and world.get(flock[1], kind).velocity == Vec3(5, 6, 3)


def test_entities_may_come_and_go_inside_a_block(world, kind, flock):
    with world.columns(kind) as (entities, (it,)):
        gone = world.get(entities[0], kind)
        world.despawn(entities[0])
        world.add(entities[1], kind(speed=50))
        world.spawn_many(100, kind(speed=-1))
        assert it.speed.tolist() == [0, 1, 2, 3]
        it.speed += 10
        it.speed[0] = math.nan
    assert speeds(world, kind) == [50, 12, 13, *[-1] * 100] and gone.speed == 0
    assert {type(entity) for entity, _ in world.query(kind)} == {int}


def test_mistakes_are_explained(world, kind, flock):
    world.spawn(Parent(flock[0]))
    with world.columns(kind) as (entities, (it,)), world.columns(Parent) as (_, (parent,)):
        for mistake, words in [
            (lambda: it.sped, "Did you mean 'speed'"),
            (lambda: setattr(it, "sped", 1), "Did you mean 'speed'"),
            (lambda: setattr(it, "eggs", it.eggs / 4), "eggs holds int64"),
            (lambda: setattr(it, "speed", "fast"), "speed holds float64"),
            (lambda: setattr(it, "velocity", it.speed), r"velocity holds float64 in the shape \(4, 3\)"),
            (lambda: setattr(parent, "entity", 3), "frozen"),
            (entities.sort, "read-only"),
            (lambda: list(world.columns(kind)), "with statement"),
            (lambda: world.query(kind, without=Perched()), "without= takes"),
        ]:
            with pytest.raises((EcsworldError, AttributeError, ValueError), match=words):
                mistake()
    with pytest.raises(EcsworldError, match="after its `with` block"):
        it.speed = 1
    with pytest.raises(ValueError, match="read-only"):
        it.speed[0] = 1


def test_spawn_many_gives_each_entity_its_own_copies(world, kind):
    time, original = world.resource(Time), kind(speed=4)
    first, second = world.spawn_many(2, original, Bag([[1], time]), Name("a"))
    world.get(first, kind).velocity.x = 9
    world.get(first, Bag).items[0].append(2)
    assert world.get(second, kind) == original == kind(speed=4) and world.get(second, Name) == Name("a")
    assert world.get(second, Bag).items[0] == [1] and world.get(second, Bag).items[1] is time


def test_spawn_many_runs_hooks_and_links_parents(app, world):
    seen, parent = [], world.spawn()

    def added(world, entity, it):
        seen.append((entity, len(world.query(Fast))))
        world.despawn(entity + 1)

    app.on_add(Fast, added)
    entities = world.spawn_many(np.int64(4), Fast(), Parent(parent))
    assert seen == [(entities[0], 4), (entities[2], 3)] and world.children(parent) == entities[::2]


def test_spawn_many_copies_what_a_packed_component_holds_beside_its_fields(world):
    (original := Fast()).notes = ["a"]
    first, second = (world.get(entity, Fast).notes for entity in world.spawn_many(2, original))
    assert first == second == ["a"] and first is not second


@pytest.mark.parametrize(
    "arguments",
    [(-1,), (2.5,), (True,), (10**9,), (Plain(), 3), (2, Plain), (2, Fast(), Fast()), (2, Bag(threading.Lock()))],
)
def test_spawn_many_refuses_bad_arguments_and_spawns_nothing(world, arguments):
    with pytest.raises(EcsworldError):
        world.spawn_many(*arguments)
    assert world.spawn_many(0, Fast()) == [] and world.spawn() == 1
