"""What an export takes, what it leaves, and where it puts them."""

import json
import os
import shutil
import struct
import tomllib
from dataclasses import replace
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from PIL import Image
from support import linux_only

from ecsworld import EcsworldError, Region
from ecsworld.export import gathering
from ecsworld.export.gathering import gather
from ecsworld.export.layout import Layout
from ecsworld.export.private import why_private
from ecsworld.export.trial import game_launch, try_game
from ecsworld.launch import build_app
from ecsworld.plugins import finding
from ecsworld.props.models.bundled import FOLDER
from ecsworld.testing import Game

HEAD = "import os\nfrom pathlib import Path\nHERE = Path(__file__).parent\ndef setup(app): pass\n"
FACES = ("px", "nx", "py", "ny", "pz", "nz")
NEIGHBOURS = (
    *("bell.wav", "holiday.ogg", "goblin.ogg", "step1.wav", "step2.wav", "ruby.png", "passport.png", "notes.txt"),
    *("sounds/a.ogg", "sounds/b.ogg", "sounds/deep/c.ogg", "letters/bank.txt", "letters/voice.ogg", "../up/x.png"),
)


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = write(tmp_path / "alice" / "project", {"scene.toml": '[world]\nterrain = "flat"\n'})
    monkeypatch.chdir(folder)
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / "home"))
    return folder


def write(folder, files):
    for name, text in files.items():
        (path := Path(os.path.normpath(folder / name))).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder


def write_gltf(path, buffer):
    data = (FOLDER / "sheep.glb").read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])
    document["buffers"][0]["uri"] = buffer
    write(path.parent, {path.name: json.dumps(document), buffer: ""})
    (path.parent / buffer).write_bytes(data[28 + length :])
    return path


def prop(model):
    return f"[[props]]\nmodel = {json.dumps(str(model))}\n"


def taken(project, *plugins, include=()):
    contents = gather(project / "scene.toml", [project / it for it in plugins], [project / it for it in include])
    return {Path(os.path.relpath(file, project)).as_posix() for file in contents.files} - {"scene.toml", *plugins}


def exported(project, *plugins):
    """The game's folder and its manifest, once the project and all around it are gone."""
    layout = Layout(gather(project / "scene.toml", [project / it for it in plugins]))
    layout.copy_to(game := project.parents[1] / "game")
    os.chdir(game)
    shutil.rmtree(project.parent)
    return game, layout.manifest("game")


def play(game, manifest):
    os.chdir(game / manifest.working_folder)
    launch = game_launch(game / manifest.scene, [game / plugin for plugin in manifest.plugins])
    try_game(replace(launch, radius=1, size=(32, 18)))


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("HERE / 'bell.wav'", "bell.wav"),
        ("play('bell.wav')", "bell.wav"),
        ("Path(__file__).resolve().with_name('bell.wav')", "bell.wav"),
        ("(HERE / 'bell.txt').with_suffix('.wav')", "bell.wav"),
        ("os.path.join(os.path.dirname(os.path.abspath(__file__)), 'sounds', 'a.ogg')", "sounds/a.ogg"),
        ("HERE.joinpath('sounds', 'a.ogg')", "sounds/a.ogg"),
        ("f'{HERE}/sounds/a.ogg'", "sounds/a.ogg"),
        ("Path(__file__).parents[1] / 'up' / 'x.png'", "../up/x.png"),
        ("HERE.parent / 'up'", "../up/x.png"),
        ("SOUNDS = HERE / 'sounds'", "sounds/a.ogg sounds/b.ogg sounds/deep/c.ogg"),
        ("self.folder / 'sounds'", "sounds/a.ogg sounds/b.ogg sounds/deep/c.ogg"),
        ("HERE / 'sounds' / f'{name}.ogg'", "sounds/a.ogg sounds/b.ogg"),
        ("'sounds/%s.ogg' % name", "sounds/a.ogg sounds/b.ogg"),
        ("(HERE / 'sounds').rglob('c.*')", "sounds/deep/c.ogg"),
        ("HERE / 'step{}.wav'.format(n)", "step1.wav step2.wav"),
        ("HERE.glob('*.wav')", "bell.wav step1.wav step2.wav"),
        ("for kind in ['goblin', 'troll']: HERE / (kind + '.ogg')", "goblin.ogg"),
        ("HERE / choice(['bell.wav', 'goblin.ogg'])", "bell.wav goblin.ogg"),
        ("blocks.add('ruby')", "ruby.png"),
        ("Button('letters'), f'{a}/{b}', a / b, '.', '/', '..', '', HERE.parent, Path('.'), HERE / name", ""),
        ("Path.home() / 'letters', HERE.iterdir(), ', '.join('letters'), 'x' * 999, '\\0.png', '/dev/null'", ""),
    ],
)
def test_a_plugin_brings_the_files_that_it_names_and_no_neighbours(project, code, wanted):
    write(project, {**dict.fromkeys(NEIGHBOURS, ""), "game.py": HEAD + code})
    assert taken(project, "game.py") == set(wanted.split())


def test_a_package_is_taken_whole_but_for_what_is_private(project):
    private = (".env", ".git/config", "prod.env", "id_rsa", "a.world", "a.world-lock", "__pycache__/a.pyc", "a.blend")
    folders = ("env/pyvenv.cfg", "old/_internal/ecsworld-export.json", "tests/a.py", "node_modules/a.js", "test_a.py")
    wanted = {"helper.py": "import colorsys\nfrom xml.dom import minidom", "data/levels.bin": "", "__init__.py": HEAD}
    write(project / "game", dict.fromkeys(private + folders, "") | wanted)
    Game(world=project / "game" / "slot.db", terrain="flat", radius=1, draw=False).close()
    assert taken(project, "game") == {f"game/{name}" for name in wanted}
    contents = gather(project / "scene.toml", [project / "game"])
    assert {"colorsys", "xml.dom.minidom"} <= contents.imports
    assert contents.left_out[project / "game" / "slot.db"] == "a saved world"
    assert contents.left_out[project / "game" / "old"] == "an export"


def test_a_private_file_is_left_even_if_it_is_named(project):
    write(project, {".env": "", ".git/a.png": "", "game.py": HEAD + "HERE / '.env', '.git/a.png'"})
    assert taken(project, "game.py") == set()
    with pytest.raises(EcsworldError, match=r"\.env, which is never exported: it is hidden"):
        taken(project, include=[".env"])
    write(project, {"scene.toml": prop(write_gltf(project / "a.gltf", "../.ssh/data"))})
    with pytest.raises(EcsworldError, match=r"a\.gltf needs .*data, which is never exported"):
        taken(project)


@linux_only
def test_links_are_followed_but_not_upwards_or_to_what_is_private(project):
    write(project, {"game/__init__.py": HEAD, "../art/a.png": "", "../.ssh/config": ""})
    for name, target in {"art": "../art", "keys": "../.ssh", "up": "..", "loop": "game", "broken": "gone"}.items():
        (project / "game" / name).symlink_to(project / target)
    assert taken(project, "game") == {"game/__init__.py", "game/art/a.png"}


def test_files_named_by_data_components_and_include_are_taken(project):
    scene = prop("ecsworld:sheep") + 'components.Speaker = { sound = "sounds/b.ogg", voice = "goblin" }\n'
    code = HEAD + "HERE / 'levels.json', HERE / f'{speaker.voice}.ogg'"
    write(project, {**dict.fromkeys(NEIGHBOURS, ""), "levels.json": '{"music": "sounds/a.ogg"}'})
    write(project, {"scene.toml": scene, "game.py": code})
    wanted = {"levels.json", "sounds/a.ogg", "sounds/b.ogg", "goblin.ogg", "notes.txt", "sounds/deep/c.ogg"}
    assert taken(project, "game.py", include=["notes.txt", "sounds/deep"]) == wanted


def test_only_the_authors_plugins_that_are_asked_for_are_taken(project, tmp_path, monkeypatch):
    personal = {"spin.py": HEAD + "requires = ['axle', 'pads']", "axle.py": HEAD, "cheat.py": HEAD}
    write(tmp_path / "home" / "plugins", personal)
    write(project, {"scene.toml": 'requires = ["Spin"]'})
    points = [EntryPoint(name, f"mods.{name}", finding.ENTRY_POINTS) for name in ("pads", "other")]
    monkeypatch.setattr(finding, "installed", lambda: finding.given(points, ()))
    manifest = Layout(gather(project / "scene.toml", [])).manifest("game")
    assert (manifest.plugins, manifest.entry_points) == (["1/spin.py", "1/axle.py"], {"pads": "mods.pads"})


def test_a_helper_module_is_taken_with_what_it_names(project):
    write(project, {"game.py": HEAD + "import helper, numpy", "helper.py": "import csv\n'a.wav'", "a.wav": ""})
    write(project, {"numpy.py": "", "unused.py": ""})
    assert taken(project, "game.py") == {"helper.py", "a.wav"}
    contents = gather(project / "scene.toml", [project / "game.py"])
    assert {"csv", "numpy"} <= contents.imports and "helper" not in contents.imports
    assert Layout(contents).manifest("game").import_folders == ["main"]


def test_the_game_plays_once_its_project_is_gone_and_names_no_folder_of_it(project):
    inside, near = write_gltf(project / "models" / "a.gltf", "../data/a.bin"), project.parent / "shared" / "b.gltf"
    far = write_gltf(project.parent / "downloads" / "pack" / "c.gltf", "../buffers/c.bin")
    write_gltf(near, "b.bin")
    write_gltf(project / "pet.gltf", "pet.bin")
    write(project.parent, {"sky/readme.txt": "", "downloads/tax.txt": ""})
    for face in FACES:
        Image.new("RGB", (4, 4)).save(project.parent / "sky" / f"{face}.png")
    models = "".join(map(prop, ("MODELS/a.gltf", inside, "../shared/b.gltf", far, "ecsworld:sheep")))
    write(project, {"scene.toml": f'[world]\nterrain = "flat"\nskybox = "../sky"\n{models}'})
    spawn = "app.world.spawn(Prop(HERE / 'pet.gltf'), Transform())"
    write(project, {"game.py": f"{HEAD}from ecsworld.components import *\ndef setup(app): {spawn}"})
    game, manifest = exported(project, "game.py")
    play(game, manifest)
    names = [path.relative_to(game).as_posix() for path in game.rglob("*") if path.is_file()]
    assert len(names) == 16
    text = (game / manifest.scene).read_text(encoding="utf-8")
    assert not [word for word in ("alice", "project", "downloads", "shared") if word in f"{names}{text}{manifest}"]
    assert all((game / "main" / face).is_file() for face in tomllib.loads(text)["world"]["skybox"])
    (game / "main" / "pet.bin").unlink()
    with pytest.raises(EcsworldError, match=r"pet\.bin"):
        play(game, manifest)


def test_a_scene_that_needs_no_change_is_copied_as_it_is(project):
    write_gltf(project / "a.gltf", "a.bin")
    text = f'# A comment\n[world]\nskybox = "sky"\n{prop("a.gltf")}'
    write(project, {"scene.toml": text, **{f"sky/{face}.png": "" for face in FACES}})
    game, manifest = exported(project)
    assert (game / manifest.scene).read_text(encoding="utf-8") == text


def test_a_large_library_is_taken_only_if_the_game_uses_it(project):
    def libraries(scene, code=""):
        write(project, {"scene.toml": scene, "game.py": HEAD + code})
        return gather(project / "scene.toml", [project / "game.py"]).libraries

    model = write_gltf(project / "a.gltf", "a.bin")
    assert libraries(prop(model)) == set()
    assert libraries(prop(model) + "components.rigidbody = {}") == {"rapier3d"}
    assert libraries("", "from ecsworld.components import RigidBody") == {"rapier3d"}
    assert libraries("", "components.RigidBody()") == {"rapier3d"}
    model.write_text(json.dumps(json.loads(model.read_bytes()) | {"extensionsUsed": ["KHR_draco_mesh_compression"]}))
    assert libraries("", "HERE / 'a.gltf'") == {"DracoPy"}


def test_relative_paths_start_where_they_did(project, monkeypatch):
    write(project.parent, {"mods/game.py": HEAD + "'art/a.wav', 'photo', a / 'letters'", "art/a.wav": ""})
    write(project.parent, {"photo.png": "", "letters/bank.txt": ""})
    monkeypatch.chdir(project.parent)
    assert taken(project, "../mods/game.py") == {"../art/a.wav"}
    game, manifest = exported(project, "../mods/game.py")
    assert (game / manifest.working_folder / "art" / "a.wav").is_file()
    assert (manifest.scene, manifest.plugins) == ("main/project/scene.toml", ["main/mods/game.py"])


def test_the_authors_tools_are_gone_and_a_plugin_may_still_remove_them(project):
    app = build_app(game_launch(project / "scene.toml", [lambda app: app.remove_plugin("ecsworld.editing")]))
    parts = {name.removeprefix("ecsworld.") for name in app.plugins}
    app.close()
    assert {"player", "menus", "saving"} <= parts
    assert not {"editing", "live_reload", "inspector", "plugin_care"} & parts


def test_what_cannot_work_elsewhere_is_refused(project, monkeypatch):
    write(project, {"a.wav": "", "game.py": f"{HEAD}play({str(project / 'a.wav')!r})", "bad.glb": "text"})
    with pytest.raises(EcsworldError, match=r"game\.py:5: .*a\.wav is a path on this computer only"):
        taken(project, "game.py")
    with pytest.raises(EcsworldError, match="--include: There is no file"):
        taken(project, include=["gone"])
    monkeypatch.setattr(gathering, "MAX_FILES", 2)
    with pytest.raises(EcsworldError, match="over 2 files"):
        taken(project, include=["."])
    for model, said in ("gone.glb", r"scene\.toml:2: .*no file 'gone\.glb'"), ("bad.glb", "not a glTF file"):
        write(project, {"scene.toml": prop(model)})
        with pytest.raises(EcsworldError, match=said):
            taken(project)


@pytest.mark.parametrize(("name", "private"), [("token.json", True), ("api_key.txt", True), ("token.png", False)])
def test_a_login_token_is_private_and_a_picture_of_a_token_is_not(tmp_path, name, private):
    assert bool(why_private(tmp_path / name, tmp_path)) == private


def test_a_scenes_structures_are_taken_from_wherever_they_are(project):
    (far := project.parent / "builds").mkdir()
    Region((2, 2, 2), "bricks").save(far / "hut.schem")
    write(project, {"scene.toml": f"[[structures]]\nfile = {json.dumps(str(far / 'hut.schem'))}\n"})
    assert taken(project) == {"../builds/hut.schem"}
    game, manifest = exported(project)
    (structure,) = tomllib.loads((game / manifest.scene).read_text(encoding="utf-8"))["structures"]
    assert Region.load((game / manifest.scene).parent / structure["file"]).size == (2, 2, 2)
