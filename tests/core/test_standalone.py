"""An App that a script builds from parts."""

import importlib
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from desktop import Desktop
from PIL import Image
from support import PATIENCE, ROOT, linux_only, python

from ecsworld import App, EcsworldError, Hud, Mesh, Particles, Physics, Quat, Stage, Started, add_parts, run
from ecsworld.components import Body, Camera, Light, Material, Primitive, Prop, Transform
from ecsworld.core.input import Devices, Input
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.offscreen import Offscreen
from ecsworld.sandbox import PARTS, requirements
from ecsworld.standalone import prepare_offscreen


def app_of(*parts):
    add_parts(app := App(), *parts)
    return app


def furnish(world):
    """A red floor at y = 64, a body above it, a lamp, and a camera that looks at them."""
    world.spawn(Prop(Mesh.box((8, 1, 8))), Transform((0, 63.5, 0)), Material("#c03030"))
    world.spawn(Light(), Transform((3, 67, 0)))
    world.spawn(Camera(), Transform((0, 66, 6)))
    return world.spawn(Body(), Transform((0, 64.2, 0)))


def exercise(parts, keys):
    """Runs an app of those parts, perhaps with every key tapped in turn."""
    app = prepare_offscreen(app_of(*parts), (32, 18), "low", 1)
    app.resource(StartOptions).terrain = "flat"
    with Offscreen(app) as game:
        furnish(app.world)
        app.resource(Hud).debug = True
        game.settle()
        game.tick()
        if not keys or (actions := app.world.try_resource(Input)) is None:
            return app.plugins
        for key in sorted({key for action in actions.actions() for key in action.default_keys} - {"f2", "f11"}):
            for tapped in (key, "escape"):
                app.resource(Devices).events += [(tapped, True), (tapped, False)]
                app.run_stages(Stage.INPUT, Stage.UPDATE)
                if tapped == key and key in ("tab", "escape"):
                    game.tick()
            app.resource(Time).paused = False
        game.tick()
        return app.plugins


@pytest.mark.parametrize("part", PARTS)
def test_a_part_runs_with_only_what_it_requires(part):
    assert set(exercise([part], keys=True)) == {BUILT_IN + name for name in {"core", *requirements(part)}}


@pytest.mark.parametrize("part", [part for part in PARTS if part != "core"])
def test_a_part_can_be_left_out_with_those_that_require_it(part):
    others = [other for other in PARTS if part not in requirements(other)]
    assert set(exercise(others, keys=False)) == {BUILT_IN + name for name in others}


def test_the_sandbox_lists_each_part_after_those_that_it_requires():
    for place, part in enumerate(PARTS):
        assert requirements(part) <= set(list(PARTS)[: place + 1]), part


def test_the_table_of_parts_is_true():
    parts = (ROOT / "docs" / "library.md").read_text("utf-8").partition("\n## Parts")[2]
    rows = re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|$", parts, re.M)
    listed = {part: set(re.findall(r"`(\w+)`", needs)) for part, needs in rows}
    required = {
        part: getattr(importlib.import_module(f"ecsworld.{PARTS[part]}.plugin"), "requires", ()) for part in PARTS
    }
    assert listed == {part: {name.removeprefix(BUILT_IN) for name in required[part]} - {"core"} for part in PARTS}


def test_parts_are_added_once_and_a_wrong_name_adds_none():
    app = App()
    with pytest.raises(EcsworldError, match="Did you mean 'rendering'"):
        add_parts(app, "sky", "render")
    with pytest.raises(EcsworldError, match="by name"):
        add_parts(app, ["sky"])
    assert app.plugins == ()
    add_parts(app, "models")
    add_parts(app, "ecsworld.Sky", "hierarchy")
    assert app.plugins == ("ecsworld.core", "ecsworld.hierarchy", "ecsworld.models", "ecsworld.sky")
    app.close()


def test_bodies_and_rays_meet_props_with_no_voxels():
    app = app_of("bodies")
    body = furnish(app.world)
    lost = app.world.spawn(Body(), Transform((9, 0, 0)))
    for _ in range(30):
        app.tick()
    assert app.world.get(body, Body).on_ground and app.world.get(body, Transform).position.y == pytest.approx(64)
    assert app.world.get(lost, Transform).position.y < -3
    assert app.resource(Physics).raycast((1, 70, 1), (0, -1, 0)).distance == pytest.approx(6)
    assert app.resource(Physics).raycast((9, 70, 1), (0, -1, 0)) is None
    app.close()


def test_run_writes_a_sunlit_picture_with_no_voxels_and_closes_the_app(tmp_path):
    app, ticks = app_of("interface"), []
    app.resource(Settings).quality = "low"
    app.resource(Hud).say("Not in the picture")
    furnish(app.world)
    app.add_system(lambda world, dt: ticks.append(dt))
    run(app, size=(64, 36), frames=3, picture=tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png")).astype(int)
    assert pixels.shape == (36, 64, 3) and len(ticks) == 3 and app.plugins == ()
    assert pixels[28, 32, 0] > max(170, 2 * pixels[28, 32, 1])
    assert pixels[2, 32, 2] > 150


def test_props_and_particles_from_before_rendering_was_added_are_drawn(tmp_path):
    app = app_of("models", "particles")
    furnish(app.world)
    app.resource(Particles).burst((0, 64.5, 0), 20, color="#00ff00", speed=0, size=1, life=100, gravity=0)
    while app.resource(PendingWork).total or not app.world.query(Primitive):
        app.tick()
    add_parts(app, "rendering")
    app.resource(Settings).quality = "low"
    run(app, size=(64, 36), frames=2, picture=tmp_path / "a.png")
    red, green, _ = np.asarray(Image.open(tmp_path / "a.png")).astype(int).transpose(2, 0, 1)
    assert (red > 2 * green).sum() > 50 and (green > 2 * red + 50).sum() > 5


def test_with_no_ground_the_sky_is_blue_underfoot(tmp_path):
    app = app_of()
    app.resource(Settings).quality = "low"
    app.world.spawn(Camera(), Transform(rotation=Quat(0.7071, -0.7071, 0, 0)))
    run(app, size=(16, 9), picture=tmp_path / "a.png")
    red, _, blue = np.asarray(Image.open(tmp_path / "a.png")).astype(int)[4, 8]
    assert blue > red + 80


@linux_only
def test_with_no_display_run_says_where_its_picture_is(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    app = app_of()
    app.resource(Settings).quality = "low"
    app.on(Started, lambda world, _: world.spawn(Camera(), Transform()))
    run(app, size=(16, 9))
    (picture,) = tmp_path.glob("*.png")
    assert str(picture) in capsys.readouterr().err


def test_run_names_a_missing_camera_and_a_missing_model(tmp_path):
    for things, said in (((), "no camera"), ((Camera(), Prop("absent.glb")), "absent.glb")):
        app = app_of("rendering")
        app.resource(Settings).quality = "low"
        app.world.spawn(Transform(), *things)
        with pytest.raises(EcsworldError, match=said):
            run(app, size=(16, 9), picture=tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


@linux_only
@pytest.mark.slow
def test_run_plays_in_a_window_until_it_is_closed(tmp_path):
    code = """from ecsworld import *
from ecsworld.components import *
add_parts(app := App(), "passes")
app.world.spawn(Camera(), Transform())
app.resource(Passes).add_effect("key", "uniform float on; void main() { color = vec4(on, 1, 0, 1); }")
app.add_system(lambda world, dt: world.resource(Passes).set_uniforms("key", on=world.resource(Input).held("jump")))
run(app, title="Own", size=(160, 90))
print(app.plugins)"""
    with Desktop(tmp_path) as desktop:
        command, variables = [sys.executable, "-P", "-c", code], os.environ | {"DISPLAY": desktop.display}
        desktop.game = desktop.enter_context(subprocess.Popen(command, env=variables, stdout=subprocess.PIPE))
        desktop.callback(desktop.game.kill)
        desktop.window = desktop.until(lambda: desktop.do("search --onlyvisible --name Own"))
        desktop.do(f"windowfocus {desktop.window}")
        desktop.until(lambda: (desktop.pixels() == (0, 255, 0)).all())
        desktop.do("keydown space")
        desktop.until(lambda: (desktop.pixels() == (255, 255, 0)).all())
        desktop.click_close()
        assert desktop.game.communicate(timeout=PATIENCE)[0] == b"()\n" and desktop.game.returncode == 0


@pytest.mark.slow
def test_a_simulation_imports_no_opengl():
    parts = [part for part in PARTS if "rendering" not in requirements(part)]
    code = f"""import sys, ecsworld
app = ecsworld.App()
ecsworld.add_parts(app, *{parts})
app.resource(ecsworld.Settings).radius = 1
for _ in range(3):
    app.tick()
app.close()
print(*sys.modules)"""
    result = python("-c", code)
    assert "ecsworld.systems.bodies.physics" in result.stdout.split(), result.stderr
    assert {"voxels", "player", "bodies"} <= set(parts)
    assert not [name for name in result.stdout.split() if name.startswith(("pyglet.gl", "pyglet.window"))]
