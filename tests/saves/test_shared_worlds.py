"""A world may come from anyone. Nothing that it names shows or changes another file, or blocks."""

import json
import os
import struct
from dataclasses import dataclass
from pathlib import Path

import pytest
from saved_worlds import on_screen, opened, registering, sql

from ecsworld import EcsworldError
from ecsworld.components import Prop, Transform
from ecsworld.saves.catalogue import list_worlds, scene_of, world_path

SECRET = "hunter2"
PRIVATE = {
    "id_rsa": f"{SECRET} AAAA\n",
    "empty": "",
    "profile": f"# {SECRET}\n",
    "defaults.toml": f"# {SECRET} = 1\n",
    "credentials.toml": f'{SECRET} = "{SECRET}"\n',
    "broken.toml": f"token: {SECRET}\n",
    "music.toml": f'[player]\n{SECRET} = "{SECRET}"\n',
    "music2.toml": f"[player]\npassword: {SECRET}\n",
    "notes.md": f"{SECRET}\n[[props]]\nmodel = 1\n",
    "keys.json": json.dumps({SECRET: SECRET}),
}
POSIX = pytest.mark.skipif(os.name == "nt", reason="It needs pipes and links")


@dataclass
class Tag:
    pass


@pytest.fixture
def shared(tmp_path):
    with opened(world := tmp_path / "downloads" / "castle.world"):
        pass
    return world


def name_as_scene(world, path):
    sql(world, "UPDATE meta SET value = ? WHERE key = 'scene'", json.dumps(str(path)))


def outcome(world):
    try:
        return scene_of(world)
    except EcsworldError as error:
        return str(error)


def test_a_file_that_is_no_scene_is_neither_opened_nor_quoted(shared, tmp_path, caplog):
    for name, text in PRIVATE.items():
        (private := tmp_path / name).write_text(text)
        for written in (private, f"./../{name}"):
            name_as_scene(shared, written)
            result = outcome(shared)
            assert not isinstance(result, Path) and SECRET not in f"{result}{caplog.text}", name
            assert name in (result or caplog.messages[-1])


def test_a_scene_of_any_form_is_still_found(shared, tmp_path):
    scenes = {
        "empty.toml": "",
        "downloads/cleared.toml": "# Nothing yet\n",
        "farm.scene": "[world]\nseed = 7\ntime = 12:00\n",
        "inline.toml": 'requires = ["mod"]\nprops = [{model = "a.glb"}]\n',
        "with a mistake to report.toml": '[[props]]\nmodel = "a.glb\n',
    }
    for name, text in scenes.items():
        (scene := tmp_path / name).write_text(text)
        name_as_scene(shared, scene)
        assert scene_of(shared) == scene


def test_a_broken_scene_is_refused_with_its_line(shared, tmp_path):
    (scene := tmp_path / "farm.toml").write_text("[world]\nseed = = 7\n")
    name_as_scene(shared, scene)
    with pytest.raises(EcsworldError, match=r"farm.toml:2: .*ecsworld check"):
        scene_of(shared)


@POSIX
def test_a_pipe_a_device_or_a_link_is_no_scene(shared, tmp_path, caplog):
    os.mkfifo(pipe := tmp_path / "pipe.toml")
    (tmp_path / "__init__").touch()
    (link := shared.with_name("scene.toml")).symlink_to(tmp_path / "__init__")
    for path in (pipe, link, "/dev/zero", "/proc/self/environ", tmp_path, "/a\0b"):
        name_as_scene(shared, path)
        assert scene_of(shared) is None


@POSIX
def test_a_saved_props_model_neither_blocks_nor_is_quoted(shared, tmp_path, caplog):
    os.mkfifo(pipe := tmp_path / "pipe.glb")
    for name, text in PRIVATE.items():
        (tmp_path / name).write_text(text)
    models = [pipe, "/dev/zero", *(tmp_path / name for name in PRIVATE)]
    with opened(shared, registering(Tag)) as app:
        for model in models:
            app.world.spawn(Tag(), Prop(model), Transform())
    with opened(shared, registering(Tag)) as app:
        for _ in range(3):
            app.tick()
        assert all(Path(model).name in caplog.text for model in models)
        assert SECRET not in caplog.text + on_screen(app)


@POSIX
def test_a_pipe_beside_a_world_or_in_the_list_does_not_block(shared):
    os.mkfifo(f"{shared}-lock")
    with opened(shared, read_only=True), opened(shared):
        pass
    os.mkfifo(f"{shared}-journal")
    with pytest.raises(EcsworldError, match="not its journal"), opened(shared):
        pass
    world_path("pipe").parent.mkdir()
    os.mkfifo(world_path("pipe"))
    assert "not an ordinary file" in list_worlds()[0].problem


def test_a_journal_that_names_another_file_is_refused(shared, tmp_path):
    """SQLite would delete that file, as the super-journal of a finished transaction."""
    (private := tmp_path / "notes.txt").write_text(SECRET)
    name, magic = os.fsencode(private), bytes.fromhex("d9d505f920a163d7")
    header = magic + struct.pack(">5I", 0, 0, shared.stat().st_size // 4096, 512, 4096)
    ending = name + struct.pack(">2I", len(name), sum(name)) + magic
    Path(f"{shared}-journal").write_bytes(header.ljust(516, b"\0") + ending)
    with pytest.raises(EcsworldError, match="not its journal"), opened(shared):
        pass
    assert private.read_text() == SECRET
