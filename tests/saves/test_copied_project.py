"""Each copy of a project stands alone, and a world that is moved by itself still finds its files."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from live_scenes import box
from saved_worlds import only, opened, registering, sql

from ecsworld import Voxels
from ecsworld.components import Prop
from ecsworld.saves.catalogue import list_worlds, scene_of, world_path
from ecsworld.saves.saver import Saver


@dataclass
class Radio:
    song: Path = Path()
    jingle: str = ""
    played: dict[Path, list[Path]] = field(default_factory=dict)
    note: str = ""


def radio_in(project, noted=None):
    song = project / "sounds" / "song.ogg"
    return Radio(song, str(project / "bell.wav"), {song: [project / "sounds"]}, str((noted or project) / "scene.toml"))


def make(project, world="scene.world", model=None, scene=True):
    box(project / "models" / "box.glb")
    (project / "sounds").mkdir()
    for name in ("sounds/song.ogg", "bell.wav", "scene.toml"):
        (project / name).write_text("[world]\n")
    with opened(project / world, registering(Radio), scene=project / "scene.toml" if scene else None) as app:
        app.world.spawn(radio_in(project), Prop(model or project / "models" / "box.glb"))
    return project / world


def held(world, **options):
    with opened(world, registering(Radio), **options) as app:
        return only(app, Radio)[1], Path(only(app, Prop)[1].model).resolve()


def expected(project, noted):
    return radio_in(project, noted), project / "models" / "box.glb"


def as_first_release_wrote_it(world):
    sql(world, "DELETE FROM meta WHERE key IN ('folder', 'own_scene')")


@pytest.fixture
def folders(tmp_path):
    return tmp_path.resolve() / "game", tmp_path.resolve() / "backups" / "game 2"


@pytest.mark.parametrize("world", ["scene.world", "saves/a.world"])
@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
def test_every_path_follows_the_project(folders, world, old, carry):
    first, second = folders
    make(first, world)
    if old:
        as_first_release_wrote_it(first / world)
    carry(first, second)
    for _ in range(2):
        assert scene_of(second / world) == second / "scene.toml"
        assert held(second / world) == expected(second, first)
    if first.exists():
        assert held(first / world) == expected(first, first)


def test_a_project_with_no_scene_and_a_copy_inside_the_original(folders):
    first = folders[0]
    make(first, scene=False)
    shutil.move(shutil.copytree(first, folders[1]), second := first / "old")
    assert held(second / "scene.world") == expected(second, first)


def test_an_old_world_with_no_prop_to_show_where_it_was(folders):
    first, second = folders
    as_first_release_wrote_it(world := make(first))
    sql(world, "UPDATE components SET data = ? WHERE name = 'Prop'", json.dumps({"model": "ecsworld:sheep"}))
    shutil.copytree(first, second)
    assert held(second / "scene.world")[0] == radio_in(second, first)


def test_a_file_that_the_copy_lacks_is_not_taken_from_the_original(folders, caplog):
    first, second = folders
    make(first)
    shutil.copytree(first, second, ignore=shutil.ignore_patterns("sounds", "models"))
    assert held(second / "scene.world") == expected(second, first)


def test_the_data_of_a_plugin_that_is_absent_at_first_follows_too(folders):
    first, second = folders
    make(first)
    with opened(shutil.copytree(first, second) / "scene.world"):
        pass
    assert held(second / "scene.world") == expected(second, first)


def test_a_relative_model_is_the_copys_when_run_from_the_original(folders, monkeypatch):
    first, second = folders
    first.mkdir()
    monkeypatch.chdir(first)
    make(first, model="models/box.glb")
    shutil.copytree(first, second)
    assert held(second / "scene.world") == expected(second, first)


def test_a_model_outside_the_project_stays_where_it_is(folders, tmp_path):
    first, second = folders
    make(first, model=(shared := box(tmp_path.resolve() / "library" / "box.glb")))
    shutil.copytree(first, second)
    assert held(second / "scene.world")[1] == shared


def test_a_world_that_is_moved_alone_keeps_its_files(folders):
    first, second = folders
    second.mkdir(parents=True)
    assert held(shutil.move(make(first), second / "a.world")) == expected(first, first)


def test_a_named_world_follows_the_copy_of_its_scene_that_it_is_opened_with(folders):
    first, second = folders
    world = make(first, world_path("farm"))
    shutil.copytree(first, second)
    assert held(world, scene=second / "scene.toml") == expected(second, first)


def test_a_rescued_world_uses_the_project_that_it_is_put_in(folders):
    first, second = folders
    with opened(make(first), scene=first / "scene.toml") as app:
        app.resource(Voxels).set((1, 70, 1), "stone")
        app.resource(Saver)._rescue()
    (rescued,) = list_worlds()
    returned = shutil.copy(rescued.path, shutil.copytree(first, second) / "scene.world")
    assert scene_of(returned) == second / "scene.toml" and held(returned) == expected(second, first)
    assert held(rescued.path) == expected(first, first)


def test_a_project_from_windows(folders):
    first = folders[0]
    world = make(first)
    sql(world, "UPDATE meta SET value = '\"C:/Users/Ann/game\"' WHERE key = 'folder'")
    saved = {"song": {"$path": "C:/Users/Ann/game/sounds/song.ogg"}, "jingle": r"C:\Users\Ann\game\bell.wav"}
    sql(world, "UPDATE components SET data = ? WHERE name = 'mod:Radio'", json.dumps(saved))
    assert held(world)[0] == Radio(first / "sounds" / "song.ogg", str(first / "bell.wav"))
