"""/import, /export and dropped structures, and the manual's guide to them."""

import threading

import pytest
import structure_files as files
from build_steps import run
from manual import snippet

from ecsworld import Blocks, Commands, EcsworldError, Region, Time
from ecsworld.build_tools import structure_files
from ecsworld.components.build_tools import BlockClipboard
from ecsworld.gltf import load_model
from ecsworld.history.jobs import EditJobs

HOUSE = Region.from_array([[[0, 1]], [[2, 0]], [[1, 1]]], ["oak_stairs[facing=east]", "bricks", "air"])


@pytest.fixture(autouse=True)
def house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    HOUSE.save("house.schem")


def test_the_guide(game, tmp_path):
    answers = [run(game, line) for line in snippet("structures.md", "/import house.schem").splitlines()]
    assert answers[0].startswith("Imported house.schem to the clipboard: 3 x 1 x 2 blocks.")
    assert game.voxels.state((11, 64, -20)).startswith("oak_stairs[facing=south")
    for _ in range(2):
        answer = run(game, *snippet("structures.md", "/export cottage.glb").splitlines())
    assert str(tmp_path / "cottage.glb") in answer and "cottage-old.glb" in answer
    assert "bricks" in [each.name for each in load_model("cottage.glb").materials]
    exec(snippet("structures.md", "Region.load"), {"voxels": game.voxels})
    assert Region.load("cottage.vox").size == (2, 1, 3)


def test_paths_as_people_type_them(game, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    run(game, "/import house", "/export My builds\\a [big] -a house")
    assert (tmp_path / "My builds" / "a [big] -a house.schem").is_file()
    name = "My builds/a [big] -a house.schem"
    for typed in (name, f'"{name}"', f"'{tmp_path / name}'", f"~/{name}", name.upper().replace("/", "\\")):
        assert run(game, f"/import {typed}").startswith("Imported")
    assert run(game, r"/import My\ builds/a\ \[big\]\ -a\ house.schem").startswith("Imported")
    complete = game.world.resource(Commands).complete
    assert (complete("/import My"), complete("/import My builds/a")) == (["/import My builds/"], [f"/import {name}"])


def test_a_name_with_no_suffix_imports_what_it_exported(game):
    HOUSE.save("house.vox")
    assert run(game, "/import house").startswith("Imported house.schem")


def test_mistakes_are_named_and_lose_nothing(game, tmp_path):
    (tmp_path / "cut.schem").write_bytes((tmp_path / "house.schem").read_bytes()[:40])
    with pytest.raises(EcsworldError, match="clipboard is empty"):
        run(game, "/export house.schem")
    run(game, "/import house.schem")
    held = game.world.get(game.player, BlockClipboard).region
    for line, message in {
        "/import huose.schem": r"There is no file .*huose.schem. Did you mean 'house.schem'",
        "/import cut.schem": "cut.schem",
        "/export house.obj": "must end in",
        "/export .": "is a folder",
        "/import .": "is a folder",
    }.items():
        with pytest.raises(EcsworldError, match=message):
            run(game, line)
    assert game.world.get(game.player, BlockClipboard).region is held
    before = (tmp_path / "house.schem").read_bytes()
    run(game, "/rotate 90", "/export house.schem")
    assert (tmp_path / "house-old.schem").read_bytes() == before and Region.load("house.schem").size == (2, 1, 3)


def test_a_plugins_block_comes_back_and_without_the_plugin_its_nearest_does(new_game, game, tmp_path):
    def gems(app):
        app.resource(Blocks).add("ruby_stairs", "red", shape="stairs")
        app.resource(Blocks).add("oak_door", "blue")  # It takes a built-in's plain name.

    own = new_game(plugins=[gems])
    run(own, "/setblock 0 70 0 ruby_stairs[facing=west]", "/select 0 70 0 0 70 0", "/copy", "/export ruby.schem")
    assert "substitute" not in run(own, "/import ruby.schem")
    run(own, "/paste 5 70 5")
    assert own.voxels.state((5, 70, 5)) == own.voxels.state((0, 70, 0))
    Region.from_array([[[0], [1]]], ["oak_door[half=lower]", "oak_door[half=upper]"]).save("door.schem")
    run(own, "/import door.schem", "/paste 5 64 5")
    assert own.voxels.get((5, 65, 5)) == "ecsworld:oak_door"

    assert "1 substitute: " in run(game, "/import ruby.schem")
    run(game, "/paste 5 70 5")
    game.voxels.write((8, 70, 8), Region.load("ruby.schem").rotated())
    assert game.voxels.state((5, 70, 5)).endswith("_stairs[facing=west]")
    assert game.voxels.state((8, 70, 8)).endswith("_stairs[facing=north]")


def test_the_answer_lists_a_few_substitutes(game, tmp_path):
    states = ["minecraft:air", *(f"mod:thing_{letter}" for letter in "abcde")]
    (tmp_path / "mod.schem").write_bytes(files.zipped(files.nbt(files.sponge(files.lopsided(6), states))))
    answer = run(game, "/import mod.schem")
    assert "5 substitutes: " in answer and answer.count(" for mod:thing_") == 3 and "2 more" in answer


def test_in_a_window_frames_go_on_while_a_file_is_read_and_a_paste_waits(game, monkeypatch):
    half_way, go_on, load = threading.Event(), threading.Event(), structure_files._load

    def slow_load(path, progress):
        progress(0.505)
        half_way.set()
        go_on.wait(60)
        return load(path, progress)

    monkeypatch.setattr(structure_files, "_load", slow_load)
    game.world.resource(Time).lockstep = False
    assert [run(game, "/import house"), run(game, "/paste 0 70 0")] == [
        "Started importing house.schem.",
        "Queued pasting.",
    ]
    while not half_way.is_set():
        game.tick()
    game.tick(3)
    shown = game.hud_text()
    go_on.set()
    assert "Importing house.schem: 50%" in shown
    while game.world.resource(EditJobs).busy:
        game.tick()
    assert game.voxels.get((0, 70, 1)) == "bricks" and "Imported house.schem" in game.hud_text()
    run(game, "/export last.vox")
    game.close()
    assert Region.load("last.vox").size == HOUSE.size


def test_a_dropped_structure_goes_to_the_clipboard(game, tmp_path):
    Region((2, 1, 1), "color_ff8000").save("bar.vox")
    (tmp_path / "bad.mts").write_bytes(b"MTSM")
    game.drop_file("bad.mts")
    game.tick()
    assert "bad.mts" in game.hud_text()
    game.drop_file("bar.vox")
    game.drop_file("house.schem")
    game.tick()
    assert "Press V to place it, or type /paste." in game.hud_text() and "only the first" in game.hud_text()
    run(game, "/paste 3 70 3")
    assert game.voxels.get((4, 70, 3)) == "color_ff8000"
