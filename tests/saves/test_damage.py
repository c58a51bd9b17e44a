"""Damage that leaves a world's file readable."""

import json
from dataclasses import dataclass

import pytest
from saved_worlds import files, on_screen, only, opened, registering, sql

from ecsworld import BlockEntities, Daytime, EcsworldError, Mesh, Voxels
from ecsworld.block_ticks.ticks import TickQueue
from ecsworld.components import Body, Camera, Hotbar, Name, Prop, Transform, Wander
from ecsworld.saves.catalogue import scene_of


@dataclass
class Count:
    value: int = 0


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with opened(path := tmp_path_factory.mktemp("sound") / "a.world", registering(Count)) as app:
        for x in (1, 17):
            app.resource(Voxels).set((x, 70, 1), "stone")
        app.world.spawn(Count(5), Name("rex"), Transform((1, 64, 1)), Body(), Camera(), Prop(Mesh.box()))
    return path.read_bytes()


@pytest.fixture
def saved(path, sound):
    path.write_bytes(sound)
    return path


def rewrite(path, name, data):
    sql(path, "UPDATE components SET data = ? WHERE name = ?", data, name)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Transform", {"position": {"$dvec3": [0, 1e160, 0]}}),
        ("Transform", {"rotation": {"$dquat": [0, 0, 0, 0]}}),
        ("Body", {"floats": {"$as_is": {"$dvec2": [1, 2]}}}),
        ("Camera", {"field_of_view": 5e-324}),
        ("Prop", {"model": "a\0.glb"}),
        ("Player", {"position": {"$dvec3": [0, 70, 0]}, "yaw": {"$int": "f" * 300}}),
        ("Daytime", {"hours": 10**400}),
        ("Hotbar", {"slots": [7]}),
    ],
)
def test_a_value_that_cannot_be_used_is_reported_and_its_row_is_kept(saved, name, fields, caplog):
    if name in ("Transform", "Body"):  # As format 1 has it. test_arrays.py has bad values in arrays.
        sql(saved, "DELETE FROM arrays")
        sql(saved, "INSERT INTO components VALUES ('1', ?, '')", name)
    rewrite(saved, name, data := json.dumps(fields))
    with opened(saved, registering(Count)) as app:
        app.tick()
        assert "cannot be" in on_screen(app) and app.resource(Daytime).hours < 24 and only(app, Hotbar)[1] == Hotbar()
        app.world.despawn(only(app, Count)[0])
    assert [row for (row,) in sql(saved, "SELECT data FROM damaged")] == [data]


@pytest.mark.parametrize("name", ["mod:Count", "Prop"])
@pytest.mark.parametrize("data", ["{", b'{"value": 1, "\xff": 1}'])
def test_what_an_unreadable_row_may_need_stays_until_it_is_mended(saved, name, data, caplog):
    ((before,),) = sql(saved, "SELECT data FROM components WHERE name = ?", name)
    rewrite(saved, name, data)
    with opened(saved, registering(Count)) as app:
        app.tick()
        assert "1 of the saved components" in on_screen(app)
    rewrite(saved, name, before)
    with opened(saved, registering(Count)) as app:
        rex, _ = only(app, Count)
        assert (app.world.get(rex, Name), app.world.get(rex, Prop)) == (Name("rex"), Prop(Mesh.box()))


def test_a_wanderer_whose_rests_are_not_clips_is_reported_on_loading(saved, caplog):
    sql(saved, "INSERT INTO components VALUES ('1', 'ecsworld.animals:Wander', ?)", '{"rests": {"$tuple": [0.5]}}')
    with opened(saved, also=["animals"]) as app:
        assert "rests are the names of clips" in on_screen(app)


def test_what_is_saved_for_a_scenes_prop_is_checked_like_any_other_value(path, tmp_path, caplog):
    scene = tmp_path / "scene.toml"
    scene.write_text('[[props]]\nmodel = "ecsworld:sheep"\nname = "pet"\ncomponents.Wander = {}', encoding="utf-8")
    with opened(path, also=["animals"], scene=scene) as app:
        only(app, Wander)[1].speed = 2
    ((before,),) = sql(path, "SELECT data FROM components WHERE name = 'ecsworld.animals:Wander'")
    rewrite(path, "ecsworld.animals:Wander", data := json.dumps(json.loads(before) | {"rests": {"$tuple": [0.5]}}))
    with opened(path, also=["animals"], scene=scene) as app:
        assert only(app, Wander)[1].rests is None and "rests are the names of clips" in on_screen(app)
    assert any(data in row for row in sql(path, "SELECT * FROM damaged"))


def test_a_damaged_mesh_is_kept(saved, caplog):
    rewrite(saved, "Mesh", data := '{"data": "AAAA"}')
    with opened(saved, registering(Count)) as app:
        assert "mesh is damaged" in on_screen(app)
    assert sql(saved, "SELECT data FROM components WHERE name = 'Mesh'") == [(data,)]


def test_a_blocks_entity_outlives_damage_to_its_place(saved, caplog):
    with opened(saved, registering(Count), also=["block_ticks"]) as app:
        app.resource(BlockEntities).at((1, 70, 1), Count(9))
    sql(saved, "UPDATE components SET data = replace(data, '70', '\"up\"') WHERE name LIKE '%AtBlock'")
    with opened(saved, registering(Count), also=["block_ticks"]) as app:
        app.tick()
        assert "AtBlock" in on_screen(app) and [count.value for _, (count,) in app.world.query(Count)] == [5, 9]


def with_ticks(path, **fields):
    with opened(path, also=["block_ticks"]):
        pass
    assert sql(path, "UPDATE components SET data = ? WHERE name LIKE '%TickQueue' RETURNING name", json.dumps(fields))
    return opened(path, also=["block_ticks"])


def boxes(*sections):
    cell = {"$tuple": [1, 70, 1]}
    return {"$dict": [[{"$tuple": [0, 0]}, [{"$tuple": [cell, cell, section]} for section in sections]]]}


@pytest.mark.parametrize(
    "fields", [{"due": {"water": []}}, {"due": {"water": [[[], 1]]}}, {"written": boxes()}, {"written": boxes(99, -99)}]
)
def test_blocks_go_on_ticking_whatever_their_saved_queue_holds(saved, fields, caplog):
    with with_ticks(saved, **fields) as app:
        app.tick(0.25)
        app.resource(Voxels).set((3, 64, 3), "water")
        for _ in range(4):
            app.tick(0.25)
        assert app.resource(Voxels).get((4, 64, 3)) == "water"


def test_a_world_that_has_run_for_years_keeps_its_count_of_steps(saved):
    with with_ticks(saved, step=10**10) as app:
        assert app.resource(TickQueue).step == 10**10


def test_a_count_of_entities_that_is_too_low_costs_none_of_them(saved):
    sql(saved, "UPDATE meta SET value = '0' WHERE key = 'entities'")
    with opened(saved, registering(Count)) as app:
        app.world.spawn(Count(6))
    with opened(saved, registering(Count)) as app:
        assert [count.value for _, (count,) in app.world.query(Count)] == [5, 6]


def cross_the_index(path):
    """The entry for the chunk at x = 1 then leads to the row of the other."""
    entry, data = b"\4\x09\x08\1\2", path.read_bytes()
    assert data.count(entry) == 1
    path.write_bytes(data.replace(entry, entry[:-1] + b"\1"))


def set_meta(key, value):
    return lambda path: sql(path, "UPDATE meta SET value = ? WHERE key = ?", value, key)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cross_the_index, "index"),
        (lambda path: sql(path, "ALTER TABLE chunks RENAME data TO dada"), "table of chunks"),
        (lambda path: sql(path, "DROP TABLE damaged"), "table of damaged"),
        (lambda path: path.write_bytes((data := path.read_bytes())[:18] + b"\3" + data[19:]), "header"),
        (set_meta("seed", str(2**63)), "seed"),
        (set_meta("plugins", "[" * 100_000), "plugins"),
        (set_meta("entities", "-1"), "entities"),
    ],
)
def test_a_world_that_could_not_be_saved_safely_is_refused_and_untouched(saved, spoil, cause):
    spoil(saved)
    before = files(saved.parent)
    with pytest.raises(EcsworldError, match=rf"is damaged \(.*{cause}"), opened(saved):
        pass
    assert files(saved.parent) == before


def test_a_scene_with_an_impossible_name_is_gone(saved, caplog):
    set_meta("scene", json.dumps("a" * 5000 + "\x1b"))(saved)
    assert scene_of(saved) is None and "gone" in caplog.text and caplog.messages[0].isprintable()
