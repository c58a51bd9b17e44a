"""The manual's shorter blocks do what their pages say. The others are run beside the tests of their subjects."""

import json
import re
import runpy
import shlex
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from gltf_fixtures import Builder
from manual import saved, snippet
from support import ROOT, tap

from ecsworld import App, EcsworldError, Hud, Input, Mesh, Settings, Stage, add_parts
from ecsworld.components import Prop, Transform
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.gltf import load_model
from ecsworld.launch import Launch, build_app, read_scene_for
from ecsworld.plugins.loading import load_plugins


def test_the_readmes_commands_start_the_game_and_the_tests(monkeypatch):
    """What they hand over to is only noted: test_packaging.py covers the setting up."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # The script removes it.
    handed = []
    for line in snippet("README.md", "start.py").splitlines():
        _python, script, *arguments = shlex.split(line, comments=True)
        main = runpy.run_path(script)["main"]
        main.__globals__.update(dict.fromkeys(("provide", "install"), lambda _: None))
        main.__globals__["hand_over"] = lambda command, _: handed.append(" ".join(command[1:]))
        with monkeypatch.context() as patch:
            patch.setattr("subprocess.call", lambda *_, **__: 0)
            main(arguments)
    play, test = handed
    assert play.endswith("-m ecsworld play") and test.startswith("-m pytest")


def test_the_readmes_scene_and_plugin(new_game, tmp_path):
    house = Builder()
    house.show()
    house.write(tmp_path / "house.glb")
    scene = saved(tmp_path / "scene.toml", snippet("README.md", "[[props]]"))
    game = new_game(scene=scene, plugins=[saved(tmp_path / "announce.py", snippet("README.md", "def announce"))])
    assert (0, 64, -12) in [tuple(transform.position) for _, (transform,) in game.world.query(Transform)]
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, -1.5))
    tap(game, "mouse_left")
    assert [message.text for message in game.world.resource(Hud).messages] == ["You broke grass"]


def test_the_ray_removes_only_the_prop_in_view(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "zap.py", snippet("collision.md", "def zap"))])
    ahead, behind = (game.world.spawn(Prop(Mesh.box()), Transform((0.5, 65.5, z))) for z in (-4, 4))
    game.settle()
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -4))
    game.tick()
    tap(game, "g")
    assert not game.world.alive(ahead) and game.world.alive(behind)


def test_the_settings_file_applies(tmp_path, monkeypatch):
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path))
    saved(tmp_path / "settings.toml", snippet("settings.md", "[keys]"))
    with closing(App()) as app:
        add_parts(app, "controls")
        app.resource(Preferences).open()
        settings, keys = app.resource(Settings), app.resource(Input).keys
        assert (settings.radius, settings.field_of_view, settings.invert_look) == (16, 80, True)
        assert (keys("forward"), keys("sprint"), keys("fly")) == (
            ("z", "pad_left_up"),
            ("ctrl", "mouse_back", "pad_left_stick"),
            (),
        )


def test_the_entry_point_publishes_a_plugin(tmp_path, monkeypatch):
    ((group, points),) = tomllib.loads(snippet("plugins.md", "entry-points"))["project"]["entry-points"].items()
    for folder in ("my_package", "my_package-1.dist-info"):
        (tmp_path / folder).mkdir()
    saved(tmp_path / "my_package/pads.py", "def setup(app): pass")
    saved(tmp_path / "my_package-1.dist-info/METADATA", "Name: my-package")
    lines = [f"[{group}]", *(f"{name} = {module}" for name, module in points.items())]
    saved(tmp_path / "my_package-1.dist-info/entry_points.txt", "\n".join(lines))
    monkeypatch.syspath_prepend(tmp_path)
    with closing(App()) as app:
        load_plugins(app, [], True)
        assert "pads" in app.plugins


def test_the_scenes_problem_is_worded_so_and_its_schema_comment_is_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    comment = snippet("scene.md", "#:schema")
    shutil.copy(ROOT / "assets" / "scene.schema.json", tmp_path)
    assert "props" in json.loads(Path(comment.split()[1]).read_text(encoding="utf-8"))["properties"]
    props = '\n[[props]]\nmodel = "ecsworld:well"\nrotation = 0\n' * 3
    with closing(build_app(Launch())) as app:
        scene = read_scene_for(app, saved(Path("scene.toml"), f"{comment}{props}hieght = 2"))
    assert [f"{problem}\n" for problem in scene.problems] == [snippet("scene.md", "hieght")]


def test_the_models_error_is_worded_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    house = Builder()
    house.show(indices=[0, 1, 3])
    with pytest.raises(EcsworldError) as caught:
        load_model(house.write(Path("house.glb")))
    assert f"{caught.value}\n" == snippet("gltf.md", "out of range")


def test_the_diagram_has_every_stage_in_order():
    names = re.findall(r"[A-Z_]+\b", snippet("architecture.md", "MAIN THREAD"))
    assert [name for name in names if name in Stage.__members__] == list(Stage.__members__)
