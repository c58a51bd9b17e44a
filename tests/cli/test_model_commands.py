"""The commands inspect and check, and screenshot with a scene."""

import json

import numpy as np
import pytest
from command_line import SMALL, read, reds
from gltf_fixtures import Builder, everything
from render_fixtures import cube, model, square

SCENE = """
world = { terrain = "flat", time = "12:00" }
player = { position = [0, 4], look_at = [0, 65, 0] }
[[props]]
model = "box.glb"
height = 2
"""


@pytest.fixture
def ecsworld(ecsworld, tmp_path):
    model(cube()).write(tmp_path / "box.glb")
    return ecsworld


def test_inspect_json_counts_what_is_drawn(ecsworld, tmp_path):
    b = model(cube((0, 1, 0), 2))
    b.node(mesh=0, translation=[5, 0, 0])
    b.clip(0, "scale", [0, 1.5], [(1, 1, 1)] * 2)
    b.write(tmp_path / "two.gltf", lambda root: root.update(extensionsUsed=["ACME_sparkle"]))
    result = ecsworld("inspect", "two.gltf", "--json")
    facts = json.loads(result.out)
    assert (result.status, facts["primitives"], facts["triangles"]) == (0, 2, 24)
    assert facts["bounds"] == {"min": [-1, 0, -1], "max": [6, 2, 1]}
    assert [(clip["name"], clip["duration"]) for clip in facts["animations"]] == [("scale", 1.5)]
    assert any("ACME_sparkle" in warning for warning in facts["warnings"])


def test_inspect_names_what_a_scene_or_plugin_can_use(ecsworld, tmp_path):
    everything().write(tmp_path / "all.glb")
    result = ecsworld("inspect", "all.glb")
    assert result.status == 0
    assert all(word in result.out for word in ("hip", "tip", "Glossy", "rotation (1.00 s)", "spot", "2x2"))


def test_inspect_names_what_is_not_used(ecsworld, tmp_path):
    b = model()
    b.write(tmp_path / "plain.glb")
    assert "Not used" not in ecsworld("inspect", "plain.glb").out
    b.mesh()
    b.write(tmp_path / "spare.glb")
    line = "meshes[1]: meshes that are not in the scene"
    assert f"Not used     {line}" in ecsworld("inspect", "spare.glb").out
    assert json.loads(ecsworld("inspect", "spare.glb", "--json").out)["unused"] == [line]


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_names_reach_the_terminal_as_plain_text(ecsworld, tmp_path, flags):
    b = model(name="\x1b[2J[bold]\x9b")
    b.document.nodes[0].name = "\x1b]0;title\x07\x7f"
    b.write(tmp_path / "odd.glb")
    out = ecsworld("inspect", "odd.glb", *flags).out
    assert "[bold]" in out and out.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", [("inspect",), ("view", "-o", "out.png")])
@pytest.mark.parametrize(
    ("content", "words"), [(None, "bad.glb"), (b"", "empty"), (b"version https://git-lfs.github.com/spec/v1\n", "LFS")]
)
def test_a_bad_model_is_named_with_its_fault(ecsworld, tmp_path, command, content, words):
    if content is not None:
        (tmp_path / "bad.glb").write_bytes(content)
    result = ecsworld(*command, "bad.glb")
    assert (result.status, result.out) == (1, "")
    assert "bad.glb" in result.err and words in result.err and not (tmp_path / "out.png").exists()


def test_view_and_inspect_take_a_bundled_model_by_its_name(ecsworld, tmp_path):
    assert "Graze" in ecsworld("inspect", "ecsworld:sheep").out
    assert ecsworld("view", "ecsworld:well", "-o", "it.png", *SMALL).status == 0
    assert "windmill" in ecsworld("inspect", "ecsworld:mill").err


def test_a_plugin_given_as_a_scene_is_pointed_to_its_flag(ecsworld):
    assert "--plugin bees.py" in ecsworld("check", "bees.py").err


def test_a_required_plugin_that_lies_beside_the_scene_is_named_and_not_run(ecsworld, tmp_path):
    (tmp_path / "s.toml").write_text('requires = ["bees"]')
    (tmp_path / "bees.py").write_text("open('ran', 'w').close()")
    assert "add --plugin bees.py" in ecsworld("check", "s.toml").err and not (tmp_path / "ran").exists()


def test_a_screenshot_needs_no_heights_and_says_when_a_given_one_is_buried(ecsworld, tmp_path):
    (tmp_path / "s.toml").write_text(SCENE + 'name = "box"\nposition = [6, -3]\nrotation = 30\n')

    def take(eye, target):
        pose = "--position", eye, "--look-at", target
        result = ecsworld("screenshot", "s.toml", "-o", "s.png", "--radius=1", "--horizon=0", *SMALL, *pose)
        return result.err.strip() or read(tmp_path / "s.png").astype(int)

    assert np.abs(take("2,3", "box") - take("2,65.62,3", "6,65,-3")).mean() < 0.1
    assert np.abs(take("2,3", "6,-3") - take("2,65.62,3", "6,64,-3")).mean() < 0.1
    assert "Did you mean 'box'?" in take("2,3", "bax")
    assert "the surface here is at y = 64" in take("2,60,3", "box")


def test_check_passes_a_good_scene(ecsworld, tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE + "[[lights]]\n")
    result = ecsworld("check", "scene.toml")
    assert (result.status, result.err) == (0, "") and "1 prop and 1 light" in result.out


def test_check_reports_every_problem_at_once_with_its_line(ecsworld, tmp_path):
    everything().write(tmp_path / "all.glb")
    model(square(facing="+y")).write(tmp_path / "flat.glb")
    (tmp_path / "bad.glb").write_bytes(b"PK\x03\x04" + bytes(40))
    problems = {
        "model = 'box.glb', hieght = 2": "Did you mean 'height'",
        "model = 'bxo.glb'": "box.glb",
        "model = 'bad.glb'": "ZIP",
        "model = 'all.glb', animation = 'rotatoin'": "rotation, weights",
        "model = 'all.glb', variant = 'Glosy'": "Did you mean 'Glossy'",
        "model = 'box.glb', hide = ['door']": "no node called 'door'",
        "model = 'all.glb', components.Wander = { rests = ['Doze'] }": "no clip called 'Doze'",
        "model = 'flat.glb', height = 2": "flat",
        "model = 'box.glb', scale = 0.01": "1 cm",
        "model = 'box.glb', scale = 900": "900 m",
    }
    (tmp_path / "scene.toml").write_text("props = [\n" + "".join(f"{{ {prop} }},\n" for prop in problems) + "]")
    result = ecsworld("check", "scene.toml")
    *lines, summary = result.err.splitlines()
    assert result.status == 1 and "8 errors and 2 warnings" in summary
    for number, (line, words) in enumerate(zip(lines, problems.values(), strict=True)):
        assert line.startswith(f"scene.toml:{number + 2}: ") and f"props[{number}]" in line and words in line


@pytest.mark.parametrize(("parent", "warned"), [("scale = 0.001", True), ("height = 100", False)])
def test_check_measures_a_child_with_its_parents_scale(ecsworld, tmp_path, parent, warned):
    props = f"{{ model = 'box.glb', parent = 'a', scale = 0.01 }}, {{ name = 'a', model = 'box.glb', {parent} }}"
    (tmp_path / "scene.toml").write_text(f"props = [{props}]")
    result = ecsworld("check", "scene.toml")
    assert result.status == 0 and ("props[0]" in result.err) == warned


def test_check_reads_the_skybox_and_warns_of_a_missing_texture(ecsworld, tmp_path):
    b = Builder()
    b.show_textured(b.texture("gone.png"))
    b.write(tmp_path / "bare.gltf")
    (tmp_path / "sky.png").write_text("not a picture")
    (tmp_path / "scene.toml").write_text(f"world.skybox = {['sky.png'] * 6}\nprops = [{{ model = 'bare.gltf' }}]")
    result = ecsworld("check", "scene.toml")
    assert result.status == 1 and "gone.png" in result.err and "sky.png" in result.err
    assert "1 error and 1 warning" in result.err


def test_a_screenshot_shows_a_scene_from_any_working_folder_the_same_each_time(ecsworld, tmp_path, monkeypatch):
    (tmp_path / "scene.toml").write_text(SCENE)
    assert ecsworld("screenshot", "scene.toml", "-o", "a.png", "--radius=1", "--horizon=0", *SMALL).status == 0
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    assert ecsworld("screenshot", "../scene.toml", "-o", "../b.png", "--radius=1", "--horizon=0", *SMALL).status == 0
    pixels = read(tmp_path / "a.png")
    assert reds(pixels)[36, 48] and np.array_equal(pixels, read(tmp_path / "b.png"))


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("animation = 'Walk'", ("scene.toml:7", "no clip called 'Walk'")),
        ("variant = 'Blue'", ("scene.toml:7", "no variant called 'Blue'")),
        ("colour = 'red'", ("scene.toml:7", "colour")),
        ("[[props]]\nmodel = 'bxo.glb'", ("scene.toml:8", "box.glb")),
        ("[[props]]\nmodel = 'cut.glb'", ("scene.toml:8", "cut.glb")),
    ],
)
def test_a_screenshot_of_a_faulty_scene_fails_and_writes_nothing(ecsworld, tmp_path, more, words):
    (tmp_path / "cut.glb").write_bytes((tmp_path / "box.glb").read_bytes()[:-40])
    (tmp_path / "scene.toml").write_text(SCENE + more)
    result = ecsworld("screenshot", "scene.toml", "-o", "a.png", "--radius=1", "--horizon=0", *SMALL)
    assert result.status == 1 and len(result.err.splitlines()) == 1 and all(word in result.err for word in words)
    assert not (tmp_path / "a.png").exists()


def test_inspect_counts_in_plain_english(ecsworld, tmp_path):
    b = model(cube())
    for _ in range(99):
        b.node(mesh=0)
    b.write(tmp_path / "many.glb")
    assert "1 primitive, 12 triangles, " in (one := ecsworld("inspect", "box.glb").out)
    assert "100 primitives, 1,200 triangles, " in ecsworld("inspect", "many.glb").out
    assert "1 x 1 x 1 m (x, y, z), with its lowest point at y = -0.5\n" in one


def test_the_help_tells_of_the_version(ecsworld):
    assert "ecsworld --version" in " ".join(ecsworld("--help").out.split())
