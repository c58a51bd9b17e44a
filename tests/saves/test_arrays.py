"""Packed components are saved as arrays, and delayed events with the world."""

import dataclasses
import enum
import random
import zlib
from dataclasses import dataclass, field

import numpy as np
import pytest
from saved_worlds import on_screen, only, opened, registering, sql

from ecsworld import Entity, Quat, Started, Time, Vec3, packed
from ecsworld.components import Name, Player, Transform
from ecsworld.ecs.ownership import Ownership
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage import array_format
from ecsworld.saves.storage.snapshot import SnapshotRows


@packed
@dataclass
class Bee:
    number: int = 0
    load: float = 0.0
    angry: bool = False
    chasing: Entity = 0
    velocity: Vec3 = field(default_factory=Vec3)
    facing: Quat = field(default_factory=Quat)


@dataclass
class Label:
    number: int = 0
    notes: list[int] = field(default_factory=list)
    home: Vec3 = field(default_factory=Vec3)


def bee_class(is_packed, *fields):
    made = dataclasses.make_dataclass("Bee", [(name, type(default), default) for name, default in fields])
    return packed(made) if is_packed else made


def swarm(app, count=600):
    entities = app.world.spawn_many(count, Bee(), Transform())
    with app.world.columns(Bee, Transform) as (_, (bee, transform)):
        bee.number, bee.load = np.arange(count), np.arange(count) / 4
        transform.position[:, 0] = np.arange(count)
    return entities


def test_every_type_of_field_and_of_reference_comes_back_and_has_no_row_of_its_own(path):
    with opened(path, registering(Bee)) as app:
        world, bees = app.world, swarm(app)
        world.despawn(dead := world.spawn())
        targets = [only(app, Player)[0], world.spawn(Name("hive")), bees[599], dead, 0, -1]
        for entity, target in zip(bees[::100], targets, strict=True):
            world.get(entity, Bee).chasing = target
        world.add(bees[1], Bee(2**62, -np.inf, True, 0, Vec3(1, 2, 3), Quat(1, 2, 3, 4)))
    assert sql(path, "SELECT count(*) FROM components WHERE name IN ('Transform', 'mod:Bee')") == [(0,)]
    for _ in range(2):
        with opened(path, registering(Bee)) as app:
            world, rows = app.world, app.world.query(Bee, Transform)
            player, hive, last, dead, *none = (bee.chasing for _, (bee, _) in rows[::100])
            assert (player, world.get(hive, Name), last) == (only(app, Player)[0], Name("hive"), rows[599][0])
            assert not world.alive(dead) and none == [0, -1]
            assert rows[1][1][0] == Bee(2**62, -np.inf, True, 0, Vec3(1, 2, 3), Quat(1, 2, 3, 4))
            assert [it.position.x for _, (_, it) in rows] == list(range(600))


def test_only_the_pages_that_changed_are_written(path, monkeypatch):
    with opened(path, registering(Bee)) as app:
        swarm(app)
    written, put = [], SnapshotRows.put
    monkeypatch.setattr(SnapshotRows, "put", lambda rows, file: (written.extend(rows.pages), put(rows, file)))
    with opened(path, registering(Bee)) as app:
        app.resource(Saver).save()
        assert written == []
        app.world.query(Bee, Transform)[300][1][1].position.y += 1
    assert set(written) == {("Transform", 1)}


def test_a_save_is_the_moment_of_its_snapshot(path, monkeypatch):
    with opened(path, registering(Bee), lockstep=False) as app:
        saver, _ = app.resource(Saver), swarm(app)
        snapshot = saver._snapshot()
        with app.world.columns(Bee, Transform) as (_, (bee, transform)):
            bee.load, transform.position = -1, -1
        assert (
            snapshot.arrays["mod:Bee"].columns["load"].min()
            == snapshot.arrays["Transform"].columns["position"].min()
            == 0
        )


@pytest.mark.parametrize("middle_is_packed", [True, False])
def test_a_class_may_lose_a_field_gain_one_and_stop_being_packed(path, middle_is_packed):
    with opened(path, registering(Bee)) as app:
        swarm(app)
    middle = bee_class(middle_is_packed, ("number", 0), ("age", 7))
    for _ in range(2):
        with opened(path, registering(middle)) as app:
            rows = app.world.query(middle)
            assert {it.age for _, (it,) in rows} == {7}
            app.world.remove(rows[0][0], middle)
            rows[-1][1][0].number += 1
    assert sql(path, "SELECT count(*) FROM arrays WHERE name = 'mod:Bee'") == [(3 * middle_is_packed,)]
    with opened(path, registering(Bee)) as app:
        found = [(it.number, it.load) for _, (it,) in app.world.query(Bee)]
        assert found == [*((n, n / 4) for n in range(2, 599)), (601, 599 / 4)]


def test_an_entity_that_only_a_lost_field_points_at_stays(path):
    with opened(path, registering(Bee)) as app:
        app.world.spawn(Bee(chasing=app.world.spawn(Name("hive"))))
    for _ in range(2):
        with opened(path, registering(bee_class(True, ("number", 0)))) as app:
            app.tick()
    with opened(path, registering(Bee)) as app:
        assert app.world.get(only(app, Bee)[1].chasing, Name) == Name("hive")


def test_a_value_that_the_new_type_cannot_take_waits_for_the_old_one(path, caplog):
    with opened(path, registering(Bee)) as app:
        swarm(app, 4)
    with opened(path, registering(whole := bee_class(True, ("load", 9)))) as app:
        assert [it.load for _, (it,) in app.world.query(whole)] == [0, 9, 9, 9]
    with opened(path, registering(Bee)) as app:
        assert [it.load for _, (it,) in app.world.query(Bee)] == [0, 0.25, 0.5, 0.75]


def test_a_missing_plugins_arrays_stay_except_for_what_is_despawned(path):
    with opened(path, registering(Bee)) as app:
        app.world.get(swarm(app)[7], Bee).chasing = app.world.spawn(Name("hive"))
    with opened(path) as app:
        app.world.despawn(next(it for it, (place,) in app.world.query(Transform) if place.position.x == 5))
    with opened(path, registering(Bee)) as app:
        bees = {it.number: it for _, (it,) in app.world.query(Bee)}
        assert bees.keys() == set(range(600)) - {5} and app.world.get(bees[7].chasing, Name) == Name("hive")


def checked(body):
    return zlib.crc32(body).to_bytes(4, "little") + body


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9] + b"x" + data[-8:],
        lambda data: b"",
        lambda data: checked(data[4:-8]),
        lambda data: checked(data[4:].replace(b'"count":256', b'"count":-1', 1)),
        lambda data: checked(data[4:].replace(b"Vec3", b"Text", 1)),
        lambda data: checked(data[4:].replace(b'"number":0}', b'"number":0}][0', 1)),
    ],
)
def test_a_damaged_page_is_reported_and_kept_and_the_others_load(path, damage, caplog):
    with opened(path, registering(Bee)) as app:
        swarm(app)
    where = "WHERE name = 'mod:Bee' AND page = 1"
    ((sound,),) = sql(path, f"SELECT data FROM arrays {where}")
    sql(path, f"UPDATE arrays SET data = ? {where}", damage(sound))
    with opened(path, registering(Bee)) as app:
        assert len(app.world.query(Bee)) == 600 - array_format.PAGE_KEYS
        assert "up to 256 of the saved 'mod:Bee' are damaged" in on_screen(app)
        app.world.query(Bee)[0][1][0].angry = True
    assert sql(path, f"SELECT data FROM arrays {where}") == [(damage(sound),)]
    sql(path, f"UPDATE arrays SET data = ? {where}", sound)
    with opened(path, registering(Bee)) as app:
        assert [it.number for _, (it, _) in app.world.query(Bee, Transform)] == list(range(600))


def test_a_place_beyond_the_world_is_reset_and_its_page_is_kept(path, caplog):
    with opened(path, registering(Bee)) as app:
        app.world.get(swarm(app, 3)[1], Transform).position.y = 1e160
    ((page,),) = sql(path, "SELECT data FROM arrays WHERE name = 'Transform'")
    with opened(path, registering(Bee)) as app:
        assert [it.position.x for _, (_, it) in app.world.query(Bee, Transform)] == [0, 0, 2]
        assert "cannot be used" in on_screen(app)
    assert sql(path, "SELECT data FROM damaged") == [(page,)]


@pytest.mark.parametrize("seed", range(6))
def test_random_play_opens_as_it_was_left(path, seed):
    numbers, kinds, left = random.Random(seed), (Bee, Label, Transform, Name), []

    def state(world):
        saved = sorted({entity for kind in (Bee, Label) for entity, _ in world.query(kind)})
        return sorted(repr([world.try_get(entity, kind) for kind in kinds]) for entity in saved)

    def change(world, entity, number):
        bee, label, place = (world.try_get(entity, kind) or kind() for kind in kinds[:3])
        match numbers.randrange(10):
            case 0:
                world.despawn(entity)
            case 1:
                world.remove(entity, numbers.choice(kinds))
            case 2:
                world.add(
                    entity, numbers.choice([Bee(number), Label(number), Transform(scale=number), Name(str(number))])
                )
            case 3:
                world.add(entity, world.remove(entity, Transform) or place, world.remove(entity, Bee) or bee)
            case 4:
                bee.velocity.x = place.position.z = label.home.y = number
            case 5:
                label.notes.append(number)
            case _:
                bee.load = label.number = place.rotation.x = number

    for _ in range(4):
        with opened(path, registering(Bee, Label)) as app:
            world = app.world
            assert state(world) == left
            for _ in range(25):
                parts = (it for it in (Bee(), Label(), Transform(), Name("a")) if numbers.random() < 0.6)
                world.spawn_many(numbers.randrange(15), *parts)
                saved = sorted({entity for kind in (Bee, Label) for entity, _ in world.query(kind)})
                for entity in numbers.sample(saved, min(len(saved), numbers.randrange(8))):
                    change(world, entity, numbers.randrange(1, 4))
                if numbers.random() < 0.2:
                    app.resource(Saver).entities_leaving(numbers.sample(saved, min(len(saved), 3)))
                if numbers.random() < 0.5:
                    app.resource(Saver).save()
            left = state(world)
    assert len(left) > 200


@dataclass
class Hatch:
    nest: Entity
    eggs: list[str]


class Dawn:
    pass


class Season(enum.Enum):
    SPRING = 1


def test_delayed_events_are_saved_with_their_time_and_wait_for_their_plugin(path):
    seen = []

    def setup(app):
        for kind in (Hatch, Dawn, Season):
            app.on(kind, lambda world, event: seen.append((round(world.resource(Time).elapsed, 3), event)))

    with opened(path, setup) as app:
        app.world.after(1, Hatch(app.world.spawn(Name("nest")), ["a"]))
        app.world.after(0.75, Dawn())
        app.world.after(1.25, Season.SPRING)
        cancelled = app.world.after(1, Dawn())
        app.tick(0.25)
        app.world.despawn(cancelled)
    with opened(path) as app:
        app.tick(0.25)
    with opened(path, setup) as app:
        for _ in range(8):
            app.tick(0.25)
        assert [time for time, _ in seen] == [0.75, 1, 1.25] and type(seen[0][1]) is Dawn
        assert (app.world.get(seen[1][1].nest, Name), seen[1][1].eggs) == (Name("nest"), ["a"])
        assert seen[2][1] is Season.SPRING
    assert sql(path, "SELECT * FROM components WHERE entity GLOB '[0-9]*'") == []


def test_an_event_from_setup_counts_from_each_start_and_a_late_handler_gets_a_saved_one(path):
    seen = []

    def started(world, event, app):
        app.on(Season, seen.append)
        if event.first_time:
            world.after(1.5, Season.SPRING)

    def setup(app):
        app.on(Dawn, lambda world, _: seen.append(world.resource(Time).elapsed))
        app.on(Started, lambda world, event: started(world, event, app))
        app.world.after(0.75, Dawn())

    for ticks in (2, 5):
        with opened(path, setup) as app:
            for _ in range(ticks):
                app.tick(0.25)
    assert seen == [1.25, Season.SPRING]


def test_the_event_of_a_removed_plugin_waits_for_it(path):
    seen = []
    for run in range(2):
        with opened(path, lambda app: app.on(Season, seen.append)) as app:
            if run == 0:
                with app.resource(Ownership).as_owner("mod"):
                    app.world.after(0.1, Season.SPRING)
                app.remove_plugin("mod")
            app.tick(0.25)
        assert seen == [Season.SPRING] * run


def test_a_packed_classs_own_constructor_runs_on_loading(path):
    @packed
    @dataclass
    class Nest:
        eggs: int

        def __init__(self, eggs):
            self.eggs, self.visitors = eggs, []

    with opened(path, registering(Nest)) as app:
        app.world.spawn(Nest(3))
    with opened(path, registering(Nest)) as app:
        assert (only(app, Nest)[1].eggs, only(app, Nest)[1].visitors) == (3, [])


def test_an_event_that_cannot_be_saved_is_reported(path, caplog):
    with opened(path) as app:
        app.world.after(9, "boom")
    assert "str that waits in world.after is not saved" in caplog.text
