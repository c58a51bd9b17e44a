"""`ecsworld inspect`, `view` and `convert`, on structures."""

import json
import shlex
import sys

import numpy as np
import pytest
import structure_files as files
from command_line import SMALL, read, reds
from live_scenes import box
from manual import snippet
from support import python

from ecsworld import Blocks, Region
from ecsworld.gltf import bounds, load_model
from ecsworld.paths import HOME_VARIABLE
from ecsworld.saves.catalogue import world_path
from ecsworld.voxel.structures.formats.reading import read_structure

SCENE = """
[world]
terrain = "flat"

[[blocks]]
from = [12, 64, -10]
to = [12, 64, -10]
block = "bricks"

[[props]]
model = "box.glb"
position = [-300, 70, -300]
level_ground = true
"""


@pytest.fixture
def samples(tmp_path):
    for name, data in files.samples().items():
        (tmp_path / name).write_bytes(data)
    return list(files.samples())


def cells(path):
    structure = read_structure(path)
    return [structure.palette[number][:2] if number else None for number in structure.cells.ravel()]


def test_inspect(ecsworld, samples):
    facts = json.loads(ecsworld("inspect", "a.schem", "--json").out)
    assert list(facts) == ["format", "size", "cells", "kinds", "centre", "substitutes"]
    assert (facts["format"], facts["size"], facts["kinds"]) == ("sponge", [3, 4, 5], 3)
    assert list(facts["substitutes"]) == ["create:shaft"]
    text = ecsworld("inspect", "a.schem").out
    assert "3 x 4 x 5 blocks" in text and "create:shaft -> " in text


def test_every_format_converts_to_every_other_with_every_cell(ecsworld, samples, tmp_path):
    for name in samples:
        filled = read_structure(tmp_path / name).cells > 0
        for output in ("out.schem", "out.vox", "out.glb"):
            result = ecsworld("convert", name, output)
            assert (result.status, result.err) == (0, "") and result.out.startswith(output)
            if output != "out.glb":
                assert np.array_equal(read_structure(tmp_path / output).cells > 0, filled)
        assert bounds(load_model(tmp_path / "out.glb")).max[0] == pytest.approx(len(filled) / 2, abs=0.5)


@pytest.mark.parametrize(("name", "output"), [("a.litematic", "b.schem"), ("a.nbt", "b.schem"), ("a.vox", "b.vox")])
def test_converting_keeps_the_files_own_blocks(ecsworld, samples, tmp_path, name, output):
    assert "substitute" not in ecsworld("convert", name, output).out
    assert cells(tmp_path / output) == cells(tmp_path / name)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.vox out.obj", "must end in .schem, .vox or .glb"),
        ("a.vox ./a.vox", "is the file that is being converted"),
        ("none.vox out.glb", "no such file"),
        ("cut.schem a.vox", "cut.schem"),
        ("notes.txt out.glb", "notes.txt: "),
        ("a.vox out.glb --from 0,0,0 --to 1,1,1", "converted whole"),
        ("nowhere out.glb --from 0,0,0 --to 1,1,1", "neither a saved world nor a structure"),
        ("./fake.world out.glb --from 0,0,0", "choose a box"),
        ("./fake.world out.glb --from 0,0 --to 1,1,1", "--from: A corner is written X,Y,Z"),
        ("./fake.world out.glb --from 0,0,0 --to 9000,99,9000", "too large"),
        ("./fake.world out.glb --from 0,0,0 --to 1,300,1", "300"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(ecsworld, samples, tmp_path, arguments, message):
    (tmp_path / "cut.schem").write_bytes((tmp_path / "a.schem").read_bytes()[:50])
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "fake.world").write_text("SQLite format 3")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = ecsworld("convert", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1) and message in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_worlds_box_has_its_land_scene_levelling_and_edits(ecsworld, new_game, samples, tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "home"))
    box(tmp_path / "box.glb")
    (tmp_path / "scene.toml").write_text(SCENE)
    (tmp_path / "a.litematic").rename(tmp_path / "house.litematic")
    with new_game(scene=tmp_path / "scene.toml", world=(world := world_path("My World"))) as game:
        game.voxels.set((-299, 72, -299), "oak_stairs[facing=east]")
        game.world.resource(Blocks).add("ruby", "red")
        game.voxels.set((-298, 72, -299), "ruby")
        expected = game.voxels.read((-302, 60, -302), (-298, 72, -298))
    saved = world.read_bytes()
    for line in snippet("structures.md", "ecsworld convert").splitlines():
        assert ecsworld(*shlex.split(line)[1:]).status == 0
    assert [each.name for each in load_model(tmp_path / "cottage.glb").materials] == ["bricks"]

    result = ecsworld("convert", world, "far.schem", "--from", "-298,72,-298", "--to", "-302,60,-302")
    assert result.status == 0 and "ruby is missing" in result.err and world.read_bytes() == saved
    found = Region.load(tmp_path / "far.schem")
    assert found[2, 9, 2] == "grass"
    assert (np.array(found.palette)[found.cells] == np.array(expected.palette)[expected.cells]).all()


def test_progress_shows_only_on_a_terminal(ecsworld, samples, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert ecsworld("convert", "a.vox", "out.glb").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Converting a.vox" in ecsworld("convert", "a.vox", "out.glb").err


@pytest.mark.slow
def test_inspect_and_convert_import_neither_numba_nor_opengl(samples, tmp_path):
    for arguments in (["inspect", "a.mts"], ["convert", "a.schematic", "out.glb"]):
        result = python("-X", "importtime", "-m", "ecsworld", *arguments, cwd=tmp_path)
        loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
        assert result.returncode == 0 and "nbtlib" in loaded and not {"numba", "pyglet"} & loaded


@pytest.mark.parametrize("size", [(3, 5, 2), (200, 90, 40)], ids=["as blocks", "as a mesh"])
def test_view_frames_a_structure(ecsworld, tmp_path, size):
    Region(size, "color_ff0000").save(tmp_path / "it.schem")
    result = ecsworld("view", "it.schem", "-o", "it.png", *SMALL)
    assert (result.status, result.err) == (0, "")
    rows, columns = reds(read(tmp_path / "it.png")).nonzero()
    assert 0 < rows.min() < rows.max() < 71 and 0 < columns.min() < columns.max() < 95
    assert max(np.ptp(rows) / 72, np.ptp(columns) / 96) > 0.65
