"""The model viewer, through `ecsworld view`."""

import subprocess
import sys

import numpy as np
import pytest
from command_line import SMALL, read, reds
from desktop import Desktop
from gltf_fixtures import Builder
from render_fixtures import cube, model, paint, skinned, square
from support import linux_only, middle


@pytest.mark.parametrize(
    "builder",
    [
        model(cube((3, -2, 1), 0.001)),
        model(cube((0, 9000, 0), 4000)),
        model(square(size=(1, 5), facing="+x")),
        model(square(facing="+y")),
        model(square(facing="-z")),
        model(square(facing="-y")),
        skinned(cube(), {"translation": [40, 0, 0], "scale": [9, 1, 1]}),
    ],
    ids=["tiny", "huge", "wall", "floor", "facing away", "ceiling", "skinned"],
)
def test_view_frames_a_model_of_any_size_or_shape(ecsworld, tmp_path, builder):
    builder.write(tmp_path / "it.glb")
    result = ecsworld("view", "it.glb", "-o", "it.png", *SMALL)
    assert (result.status, result.out.strip(), result.err) == (0, "it.png", "")
    rows, columns = reds(read(tmp_path / "it.png")).nonzero()
    assert 0 < rows.min() < rows.max() < 71 and 0 < columns.min() < columns.max() < 95
    assert max(np.ptp(rows) / 72, np.ptp(columns) / 96) > 0.65


def test_view_lights_a_model_in_its_own_colour_at_the_default_quality(ecsworld, tmp_path):
    model(cube(), "grey", lit=True).write(tmp_path / "it.glb")
    assert ecsworld("view", "it.glb", "-o", "it.png", "--size", "64x48").status == 0
    color = middle(read(tmp_path / "it.png"))
    assert 100 < color.mean() < 200 and np.ptp(color) < 15


def test_view_takes_a_model_with_nothing_to_draw(ecsworld, tmp_path):
    b = Builder()
    b.node(name="empty")
    b.write(tmp_path / "it.glb")
    assert ecsworld("view", "it.glb", "-o", "it.png", *SMALL).status == 0


@linux_only
@pytest.mark.slow
def test_in_a_window_view_turns_zooms_and_plays_clips(tmp_path):
    b = model(square((0, 0, 0.5)))
    b.show(**square((0, 0, -0.5), facing="-z"), material=paint(b, "green"))
    b.clip(1, "scale", [0], [(0, 0, 0)])
    b.write(tmp_path / "it.glb")
    command = [sys.executable, "-P", "-m", "ecsworld", "view", "it.glb", "--size", "480x320", "--quality", "low"]
    with Desktop(tmp_path) as desktop, (tmp_path / "output.txt").open("w") as output:
        desktop.game = subprocess.Popen(command, cwd=tmp_path, env=desktop._environment, stdout=output, stderr=output)
        desktop.enter_context(desktop.game)
        desktop.callback(desktop.game.kill)

        def green():
            return reds(desktop.pixels()[..., [1, 0, 2]]).mean()

        desktop.find_window()
        desktop.until(lambda: reds(desktop.pixels()).mean() > 0.05)
        assert not green()
        desktop.do(f"mousemove --window {desktop.window} 10 100 mousedown 1")
        desktop.do("mousemove_relative 1 0 mousemove_relative 450 0 mouseup 1")
        desktop.until(lambda: green() > 0.05)
        before = green()
        desktop.do("click --repeat 6 5")
        desktop.until(lambda: green() < 0.6 * before)
        desktop.do("key space")
        desktop.until(lambda: not green())
        desktop.click_close()
        assert (desktop.exit_status(), desktop.output()) == (0, "")
