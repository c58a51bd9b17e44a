"""The ecsworld command, run as a user runs it, with no display."""

from pathlib import Path

import numpy as np
import pytest
from command_line import Result
from PIL import Image
from support import ROOT, linux_only, middle, python

SMALL = ("--radius", "2", "--horizon", "0", "--size", "96x54")
QUICK = (*SMALL, "--quality", "low")


@pytest.fixture
def in_a_process(tmp_path):
    """For what only a new process can show: a fresh hash seed, another driver, its own standard streams."""

    def run(*arguments, **variables):
        result = python("-m", "ecsworld", *arguments, cwd=tmp_path, **variables)
        return Result(result.returncode, result.stdout, result.stderr)

    return run


def picture(path):
    with Image.open(path) as image:
        assert image.format == "PNG"
        return np.asarray(image)


def assert_refused(result, *words):
    assert result.status > 0
    assert "Traceback" not in result.err and len(result.err.splitlines()) <= 6, result.err
    assert all(word in result.err for word in words), result.err


def test_help_lists_the_commands(in_a_process):
    result = in_a_process("--help")
    assert result.status == 0
    assert all(command in result.out for command in ("play", "screenshot", "systems"))


def test_systems_lists_the_order_with_stage_and_plugin(ecsworld):
    result = ecsworld("systems", "--plugin", ROOT / "examples" / "spin.py")
    rows = [line.split() for line in result.out.splitlines()]
    assert (result.status, result.err) == (0, "")
    assert ["UPDATE", "spin", "spin"] in rows
    order = ["input", "spin", "chunk_streaming", "meshing", "gpu_upload", "render_queue", "render"]
    assert [name for _, name, _ in rows if name in order] == order


@pytest.mark.slow
def test_a_screenshot_is_the_same_each_time_and_follows_the_seed(ecsworld, in_a_process, tmp_path):
    for run, name, seed in (
        (in_a_process, "a.png", "7"),
        (ecsworld, "new folder/b.png", "7"),
        (ecsworld, "c.png", "any text"),
    ):
        result = run("screenshot", "-o", name, "--seed", seed, *QUICK)
        assert (result.status, Path(result.out.strip())) == (0, Path(name)), result.err
    a, b, c = (picture(tmp_path / name) for name in ("a.png", "new folder/b.png", "c.png"))
    assert a.shape == (54, 96, 3) and a.std() > 10
    assert np.array_equal(a, b) and not np.array_equal(a, c)


@pytest.mark.slow
def test_with_no_scene_a_screenshot_shows_the_demo(ecsworld, tmp_path):
    for name, scene in (("plain.png", []), ("named.png", [ROOT / "assets" / "demo" / "scene.toml"])):
        result = ecsworld("screenshot", *scene, "-o", name, *QUICK)
        assert result.status == 0, result.err
    assert np.array_equal(picture(tmp_path / "plain.png"), picture(tmp_path / "named.png"))


@pytest.mark.parametrize("command", ["play", "screenshot -o a.png"])
@pytest.mark.parametrize(("flag", "expected"), [("", 16384), ("--horizon 600", 600)])
def test_the_horizon_is_on_unless_the_flag_says_otherwise(ecsworld, tmp_path, monkeypatch, command, flag, expected):
    monkeypatch.setattr("ecsworld.cli.play.has_display", lambda: False)
    (tmp_path / "void.toml").write_text('[world]\nterrain = "void"')
    (tmp_path / "tell.py").write_text(
        "from ecsworld import Settings, Started\n"
        "def setup(app):\n"
        "    app.on(Started, lambda world, _: print(world.resource(Settings).horizon))\n"
    )
    result = ecsworld(*f"{command} void.toml --plugin tell.py --radius 1 --size 16x9 --quality low {flag}".split())
    assert (result.status, result.out.split()[0]) == (0, str(expected)), result.err


def test_a_screenshot_is_taken_from_the_eye_at_the_time_asked_for(ecsworld, tmp_path):
    (tmp_path / "mark.py").write_text(
        "from ecsworld import Started, Voxels\n"
        "def setup(app):\n"
        "    app.on(Started, lambda world, _: world.resource(Voxels).set((-5000, 250, -3), 'bricks'))\n"
    )
    pose = ("--position", "-4999.5,250.5,-1", "--look-at", "-4999.5,250.5,-100", "--plugin", "mark.py")
    for name, time in (("day.png", "12:00"), ("night.png", "00:00")):
        result = ecsworld("screenshot", "-o", name, "--time", time, *pose, *QUICK)
        assert result.status == 0, result.err
    day, night = picture(tmp_path / "day.png"), picture(tmp_path / "night.png")
    assert middle(day, 12).argmax() == 0 and day[:4].mean(axis=(0, 1)).argmax() == 2
    assert night.mean() < 0.6 * day.mean()


@linux_only
@pytest.mark.parametrize(("command", "variables"), [(["play", "--frames", "2"], {}), ([], {"DISPLAY": "nonsense"})])
@pytest.mark.slow
def test_with_no_display_play_says_so_and_writes_the_opening_view(in_a_process, tmp_path, command, variables):
    result = in_a_process(*command, *QUICK, **variables)
    assert result.status == 0 and "no display" in result.err
    path = Path(result.out.strip())
    assert path.parent == tmp_path and picture(path).shape == (54, 96, 3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--radus 3", ["--radus", "--radius"]),
        ("play --radius 0", ["radius", "1 to 64"]),
        ("play --radius many", ["--radius", "integer"]),
        ("play --horizon 20000", ["horizon", "16384", "0 for none"]),
        ("screenshot -o a.png --horizon -1", ["horizon", "16384"]),
        ("play --horizon 16km", ["--horizon", "integer"]),
        ("play --size 1280", ["--size", "1280x720"]),
        ("play --size 0x99999", ["--size", "16384"]),
        ("play --quality ultra", ["quality", "low, medium, high"]),
        ("play --frames -1", ["--frames"]),
        ("scrennshot", ["scrennshot"]),
        ("screenshot", ["--output"]),
        ("screenshot -o a.jpg", [".png"]),
        ("screenshot -o a.png --time 25:00", ["--time", "17:30"]),
        ("screenshot -o a.png --position 1,2,3,4", ["--position", "X,Y,Z"]),
        ("screenshot -o a.png --position nan,70,0", ["--position", "finite"]),
        ("screenshot -o a.png --look-at 1e30,70,0", ["--look-at", "30,000,000"]),
        ("screenshot -o a.png --radius 1 --horizon 0 --position 0,200,0 --look-at 0,200,0", ["where the eye is"]),
        ("systems --plugin nowhere.py", ["nowhere.py"]),
    ],
)
def test_a_bad_flag_gets_a_short_message_and_writes_nothing(ecsworld, tmp_path, arguments, words):
    assert_refused(ecsworld(*arguments.split()), *words)
    assert list(tmp_path.iterdir()) == []


def test_a_refusal_is_as_short_from_a_process_of_its_own(in_a_process):
    assert_refused(in_a_process("--radus", "3"), "--radus", "--radius")
    assert_refused(in_a_process("play", "--radius", "0"), "radius", "1 to 64")


def test_a_picture_that_cannot_be_written_is_explained(ecsworld, tmp_path):
    (tmp_path / "file").touch()
    assert_refused(ecsworld("screenshot", "-o", "file/a.png", *QUICK), "Cannot write", "a.png")


def test_a_mistake_in_a_running_plugin_names_its_line_and_debug_adds_the_traceback(ecsworld, tmp_path):
    (tmp_path / "typo.py").write_text(
        "from ecsworld import Started, Voxels\n"
        "def setup(app):\n"
        "    app.on(Started, lambda world, _: world.resource(Voxels).set((0, 70, 0), 'stoen'))\n"
    )
    command = ("screenshot", "-o", "a.png", "--plugin", "typo.py", *QUICK)
    assert_refused(ecsworld(*command), "typo.py, line 3", "Did you mean 'stone'")
    assert "Traceback" in ecsworld(*command, "--debug").err


@linux_only
@pytest.mark.slow
def test_a_driver_below_opengl_3_3_is_explained(in_a_process):
    for version in ("2.1", "3.2"):
        assert_refused(
            in_a_process("screenshot", "-o", "a.png", *SMALL, MESA_GL_VERSION_OVERRIDE=version), "OpenGL 3.3"
        )


@linux_only
@pytest.mark.long
def test_a_driver_with_just_opengl_3_3_is_enough(in_a_process):
    variables = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    result = in_a_process("screenshot", "-o", "a.png", *SMALL, **variables)
    assert result.status == 0, result.err


@linux_only
@pytest.mark.slow
def test_a_missing_driver_is_explained(in_a_process, tmp_path):
    result = in_a_process("screenshot", "-o", "a.png", *SMALL, __EGL_VENDOR_LIBRARY_DIRS=str(tmp_path))
    assert_refused(result, "OpenGL", "Mesa")
