"""Packed components in hot reload and in scene files."""

import gc
import weakref
from contextlib import closing

from plugin_steps import PluginApp, module, poll_files, write

from ecsworld import Quat, Vec3
from ecsworld.components import Parent, Transform
from ecsworld.hierarchy import plugin as hierarchy

PLUGIN = """
class Force: pass
{decorator}
@dataclass
class Drift(Force):
    {fields}
def drift(world, dt):
    with world.columns(Transform, Drift) as (_, (transform, it)):
        transform.position += it.way
def setup(app):
    app.add_component(Drift)
    app.add_system(drift)
"""
WAY = "way: Vec3 = field(default_factory=Vec3)"
SCENE = '[[props]]\nmodel = "ecsworld:sheep"\nposition = [0, 80, 0]\ncomponents.Drift = {{ way = [{}, 0, 0] }}\n'


def plugin(fields, decorator="@packed"):
    return {"wind.py": PLUGIN.format(decorator=decorator, fields=f"{WAY}; {fields}")}


def drifts(game):
    return [it for _, (it,) in game.world.query(module(game.world, "wind").Drift)]


def test_values_last_as_fields_and_the_decorator_come_and_go(new_game, tmp_path):
    write(tmp_path, plugin("laps: int = 0"))
    game = new_game(plugins=[tmp_path / "wind.py"], world=tmp_path / "a.world")
    first = weakref.ref(module(game.world, "wind").Drift)
    entities = game.world.spawn_many(3, Transform(), first()(Vec3(1, 0, 0), laps=5))
    versions = [("turn: Quat = field(default_factory=Quat)",), ("size: float = 2", ""), ("laps: float = 0.5",)]
    for version, (name, value) in zip(versions, [("turn", Quat()), ("size", 2), ("laps", 5)], strict=True):
        game.save()
        write(tmp_path, plugin(*version))
        poll_files(game._run.app)
        game.tick()
        assert [getattr(it, name) for it in drifts(game)] == [value] * 3
    assert game.world.get(entities[2], Transform).position.x == 3
    gc.collect()
    assert first() is None
    game.close()
    game = new_game(plugins=[tmp_path / "wind.py"], world=tmp_path / "a.world")
    assert [(it.way.x, it.laps) for it in drifts(game)] == [(1, 5)] * 3


def test_a_scene_gives_one_follows_edits_and_keeps_what_the_game_changed(new_game, tmp_path):
    write(tmp_path, plugin("laps: int = 0") | {"scene.toml": SCENE.format(1)})
    options = {"scene": tmp_path / "scene.toml", "plugins": [tmp_path / "wind.py"], "world": tmp_path / "a.world"}
    game = new_game(**options)
    game.tick(4)
    game.save()
    with game.world.columns(type(drifts(game)[0])) as (_, (it,)):
        it.laps = 9
    game.tick()
    game.close()
    write(tmp_path, {"scene.toml": SCENE.format(2)})
    game = new_game(**options)
    ((_, (it, transform)),) = game.world.query(type(drifts(game)[0]), Transform)
    assert (it.way.x, it.laps, transform.position.x) == (2, 9, 5)


def test_a_reload_while_there_is_no_transform_leaves_the_hierarchy_working(tmp_path):
    game = PluginApp(tmp_path, {"empty.py": "def setup(app): pass"})
    with closing(game.app) as app:
        app.add_plugin(hierarchy.setup, "ecsworld.hierarchy")
        assert game.save({"empty.py": "def setup(app): app.notes.append('reloaded')"}) == ["reloaded"]
        app.world.spawn(child := Transform((1, 0, 0)), Parent(app.world.spawn(Transform((10, 0, 0)))))
        app.tick()
        assert child.world_matrix[3].x == 11
