"""A packed component is still a dataclass, whether or not it is spawned."""

import copy
import dataclasses
import inspect
import math
import operator
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np
import pytest
from pyglm import glm

from ecsworld import App, EcsworldError, Entity, Quat, Vec3, packed
from ecsworld.components import Transform
from ecsworld.ecs.store import Store


@packed
@dataclass
class Boid:
    """A bird."""

    speed: float = 1.5
    eggs: int = 0
    tame: bool = False
    mate: Entity = 0
    velocity: Vec3 = field(default_factory=Vec3)
    facing: Quat = field(default_factory=Quat)

    def double(self):
        return 2 * self.speed


TURN = glm.angleAxis(1.0, Vec3(0, 1, 0))
VALUES = {"speed": 3.0, "eggs": 2**40, "tame": True, "mate": 7, "velocity": Vec3(1, 2, 3), "facing": TURN}


@pytest.fixture(params=["never spawned", "spawned", "removed", "despawned"])
def boid(request, world):
    made = Boid(**VALUES)
    if request.param != "never spawned":
        entity = world.spawn(made)
        if request.param == "removed":
            assert world.remove(entity, Boid) is made
        elif request.param == "despawned":
            world.despawn(entity)
        world.spawn(Boid())  # It takes any row that was freed.
    return made


def column_of(world, kind, name):
    with world.columns(kind) as (_, (columns,)):
        return getattr(columns, name).tolist()


def test_it_reads_compares_and_prints_as_a_dataclass(boid):
    assert dataclasses.asdict(boid) == VALUES and boid == Boid(**VALUES) != Boid() and boid.double() == 6
    assert [type(getattr(boid, name)) for name in ("speed", "eggs", "tame", "mate")] == [float, int, bool, int]
    assert repr(boid) == f"Boid({', '.join(f'{name}={value!r}' for name, value in VALUES.items())})"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, dataclasses.replace])
def test_a_copy_shares_nothing(boid, duplicate):
    other = duplicate(boid)
    assert other == boid and type(other) is Boid
    other.speed += 1
    other.velocity.x += 1
    other.facing.w = 5
    assert boid == Boid(**VALUES) and other.velocity == Vec3(2, 2, 3)


def test_the_class_looks_as_it_was_written():
    assert (Boid.__name__, Boid.__module__, Boid.__doc__, Boid.speed) == ("Boid", __name__, "A bird.", 1.5)
    assert list(inspect.signature(Boid).parameters) == list(VALUES) == list(Boid.__match_args__)
    assert dataclasses.replace(Boid(), eggs=3) == Boid(1.5, 3)


@pytest.mark.parametrize("options", [{}, {"slots": True}, {"kw_only": True}, {"frozen": True}, {"order": True}])
def test_each_kind_of_dataclass_can_be_packed(world, options):
    @packed
    @dataclass(**options)
    class Fuse:
        length: "float" = 2
        burnt: int = field(default=4, init=False)
        twice: float = field(init=False)

        def __post_init__(self):
            object.__setattr__(self, "twice", 2 * self.length)

    entity = world.spawn(Fuse(length=3))
    assert dataclasses.astuple(copy.copy(world.get(entity, Fuse))) == (3, 4, 6)
    if options.get("frozen"):
        assert hash(world.get(entity, Fuse)) == hash(Fuse(length=3))
        with pytest.raises(dataclasses.FrozenInstanceError):
            world.get(entity, Fuse).length = 1


def test_a_subclass_is_packed_only_if_it_says_so(world):
    @dataclass
    class Named(Boid):
        name: str = ""

    @packed
    @dataclass
    class Hawk(Boid):
        hunger: float = 1.0

        def double(self):
            return super().double() + self.hunger

    entity = world.spawn(Named(2, name="Polly"), Hawk(4, hunger=0.5))
    assert copy.copy(world.get(entity, Named)) == Named(2, name="Polly") and world.get(entity, Hawk).double() == 8.5
    assert [world.resource(Store).table(kind) is None for kind in (Named, Hawk)] == [True, False]
    assert (column_of(world, Named, "speed"), column_of(world, Hawk, "speed")) == ([2], [4])


@pytest.mark.parametrize(
    ("hint", "words"),
    [
        (str, "it is str"),
        (list[float], r"list\[float\]"),
        (Entity | None, "Entity"),
        (glm.vec3, "vec3"),
        ("No", "not known"),
    ],
)
def test_a_field_that_cannot_be_packed_is_named(hint, words):
    with pytest.raises(EcsworldError, match=rf"Sign\.text cannot be packed.*{words}.*remove @packed"):
        packed(dataclasses.make_dataclass("Sign", [("size", float), ("text", hint)]))


def test_the_decorators_in_the_wrong_order_are_explained():
    with pytest.raises(EcsworldError, match="Write @packed above @dataclass"):
        packed(type("Fuse", (Boid,), {}))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("speed", it) for it in (math.nan, "3", None, 10**400)),
        *(("eggs", it) for it in (1.5, 2**63, "3", math.nan)),
        *(("tame", it) for it in ("no", 2, None)),
        *(("velocity", it) for it in (None, (1, 2), Vec3(math.nan), "abc", 1.0)),
        *(("facing", it) for it in (Quat(0, 0, 0, 0), Quat(math.nan, 0, 0, 0), (1, 0, 0, 0))),
        ("mate", None),
    ],
)
def test_a_value_that_its_array_cannot_hold_is_refused_and_the_old_one_stays(boid, name, value):
    with pytest.raises(EcsworldError, match=rf"Boid\.{name} must be"):
        setattr(boid, name, value)
    assert boid == Boid(**VALUES)


def test_numbers_of_any_type_and_infinity_are_taken(boid):
    boid.speed, boid.eggs, boid.tame, boid.velocity = math.inf, np.float32(4), np.False_, np.array([0, -math.inf, 1])
    assert (boid.speed, boid.eggs, boid.tame, boid.velocity) == (math.inf, 4, False, Vec3(0, -math.inf, 1))


@pytest.mark.parametrize(
    "change",
    [
        "it.y += 1",
        "it.z = 4",
        "it.xz = (7, 8)",
        "it.g = 9.0",
        "it[-1] = 6",
        *(f"it {sign}= 2" for sign in ("+", "-", "*", "/", "//", "%", "**")),
    ],
)
@pytest.mark.parametrize("held", [False, True])
def test_every_change_in_place_reaches_the_row(world, change, held):
    world.spawn(boid := Boid(velocity=Vec3(3, 4, 5)))
    vector = boid.velocity
    if held:
        column_of(world, Boid, "velocity")
    exec(change, plain := {"it": Vec3(3, 4, 5)})
    exec(change, {"it": vector})
    assert column_of(world, Boid, "velocity") == [list(plain["it"])] != [[3, 4, 5]]


def test_a_held_vector_follows_its_entity_until_the_field_is_assigned(world):
    transform = Transform((1, 0, 0))
    position, rotation = transform.position, transform.rotation
    world.spawn(transform)
    with world.columns(Transform) as (_, (columns,)):
        columns.position += (1, 0, 0)
        columns.rotation = TURN
    position.y = 5
    assert position == transform.position == Vec3(2, 5, 0) and rotation == TURN
    transform.position = (9, 9, 9)
    position.x = 0
    assert position == Vec3(0, 5, 0) and column_of(world, Transform, "position") == [[9, 9, 9]]


def test_a_place_that_was_noted_does_not_go_on_moving_with_each_step(world):
    world.spawn(transform := Transform())
    transform.position += Vec3(1, 0, 0)
    home = transform.position
    for _ in range(5):
        transform.position += Vec3(1, 0, 0)
    assert (home.x, transform.position.x) == (2, 6), "the first += changes it in place, as for any vector"


def test_a_vector_that_was_changed_and_assigned_back_is_then_the_callers_own(world):
    world.spawn(transform := Transform())
    trail = []
    for _ in range(3):
        at = transform.position
        at += Vec3(1, 0, 0)
        transform.position = at
        at.y = 5
        trail.append(at)
    assert trail == [Vec3(x, 5, 0) for x in (1, 2, 3)] and column_of(world, Transform, "position") == [[3, 0, 0]]


def test_a_rotation_read_in_this_tick_is_followed_however_many_others_were(world):
    world.spawn_many(1500, Transform())
    first, *_ = (transform.rotation for _, (transform,) in world.query(Transform))
    with world.columns(Transform) as (_, (transform,)):
        transform.rotation[1] = tuple(TURN)
    first.y = 1
    assert column_of(world, Transform, "rotation")[0] == [1, 0, 1, 0]


def test_a_class_that_checks_its_own_assignments_is_refused():
    with pytest.raises(EcsworldError, match="__setattr__"):
        packed(dataclasses.make_dataclass("Health", [("points", int)], namespace={"__setattr__": lambda *_: None}))


def test_a_vector_of_a_despawned_entity_cannot_move_the_next_owner_of_its_row(world):
    entity = world.spawn(old := Transform((1, 1, 1)))
    position = old.position
    position += 1
    world.despawn(entity)
    world.spawn(Transform())
    position.x = 8
    assert old.position == Vec3(8, 2, 2) and column_of(world, Transform, "position") == [[0, 0, 0]]


@pytest.mark.parametrize(
    "function",
    [
        lambda v, q: glm.normalize(q) * v,
        lambda v, q: glm.rotate(q, 1.0, v),
        lambda v, q: glm.mix(q, q * TURN, 0.5),
        lambda v, q: (TURN * q, q * q, v * q, glm.cross(v, Vec3(1)), glm.translate(v), v.to_bytes(), str(v)),
        lambda v, q: [
            type(operator.neg(v)),
            type(copy.copy(v)),
            np.array(v).tolist(),
        ],
    ],
)
def test_pyglm_treats_a_packed_fields_vectors_as_its_own(boid, function):
    assert repr(function(boid.velocity, boid.facing)) == repr(function(Vec3(1, 2, 3), Quat(TURN)))


def test_one_component_may_serve_entities_of_several_worlds(world):
    with closing(App()) as other:
        first, second = world.spawn(shared := Boid()), world.spawn(shared)
        other.world.spawn(shared)
        shared.velocity += Vec3(1)
        with other.world.columns(Boid) as (_, (boid,)):
            boid.speed = 4
        assert column_of(world, Boid, "speed") == [4, 4] and column_of(other.world, Boid, "velocity") == [[1, 1, 1]]
        world.despawn(first)
    shared.eggs = 3
    assert column_of(world, Boid, "eggs") == [3]
    world.despawn(second)
    world.spawn(shared)
    assert world.query(Boid)[0][1] == (Boid(4, 3, velocity=Vec3(1)),) and column_of(world, Boid, "eggs") == [3]
