"""What a newcomer gets wrong is refused at their own line, in words that say what to write."""

import math
from functools import partial

import pytest
from plugin_steps import PluginApp

from ecsworld import App, EcsworldError, Hud, Props, Quat, Started, Terrains, Time, Vec3, add_parts
from ecsworld.components import Animation, Body, Camera, Hotbar, Light, Name, Player, Prop, Transform, Wander
from ecsworld.core.view import View
from ecsworld.launch import read_scene_for
from ecsworld.offscreen import Offscreen
from ecsworld.testing import Game


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        (Body, "velocity", 9),
        (Body, "velocity", Vec3(math.nan)),
        (Body, "width", 1e12),
        (Body, "gravity", None),
        (Player, "yaw", math.nan),
        (Player, "reach", "far"),
        (Hotbar, "slots", "stone"),
        (Hotbar, "slots", ["stone", None]),
        (Hotbar, "selected", 1.5),
        (Camera, "field_of_view", 180),
        (Camera, "near", 0),
        (Light, "range", 1e9),
        (partial(Animation, clip="Walk"), "time", -4e7),
        (Wander, "speed", "fast"),
        (Wander, "rests", 3),
        (partial(Animation, clip="Walk"), "clip", ["Walk"]),
        (Time, "elapsed", None),
        (Time, "elapsed", math.inf),
        (Time, "frame", 1.5),
        (Time, "step", -1),
    ],
)
def test_a_bad_value_never_enters_a_built_in_component(kind, field, value):
    component = kind()
    with pytest.raises(EcsworldError, match=field):
        setattr(component, field, value)
    assert component == kind()
    with pytest.raises(EcsworldError, match=field):
        kind(**{field: value})


@pytest.mark.parametrize(
    ("model", "words"),
    [("Sheep", "Did you mean 'ecsworld:sheep'?"), ("ecsworld:shep", "lantern_post, red_door, sheep")],
)
def test_a_built_in_model_that_is_misnamed_is_offered_in_code_and_in_a_scene(tmp_path, caplog, model, words):
    add_parts(app := App(), "voxels", "models")
    app.resource(Props).clips(app.world.spawn(Prop(model)))
    (scene := tmp_path / "scene.toml").write_text(f"props = [{{ model = '{model}' }}]")
    (problem,) = read_scene_for(app, scene).problems
    app.close()
    assert words in caplog.text and words in str(problem)


def test_a_switch_takes_anything_that_is_true_or_false(game):
    hud = game.world.resource(Hud)
    hud.visible, hud.debug = None, ""
    game.tick()
    assert (hud.visible, hud.debug) == (False, False) and Body(floats="yes").floats is True


def test_a_velocity_may_be_any_three_numbers_and_the_world_opens_again(tmp_path):
    with Game(terrain="flat", radius=1, world=tmp_path / "w", draw=False) as game:
        game.settle()
        game.world.get(game.player, Body).velocity = (0, 9, 0)
    with Game(radius=1, world=tmp_path / "w", draw=False) as game:
        game.settle()
        game.tick(5)
        assert game.position.y > 64.5


def test_bodies_given_one_velocity_do_not_share_it():
    up = Vec3(0, 1, 0)
    Body(velocity=up).velocity.y = 5
    assert up.y == 1


def test_a_velocity_spoilt_in_place_is_named_once_and_then_the_body_falls():
    app = App()
    add_parts(app, "bodies")
    app.world.spawn(body := Body(), place := Transform())
    body.velocity.x = math.nan
    with pytest.raises(EcsworldError, match=r"Body of entity \d+ holds NaN.*velocity"):
        app.tick()
    app.tick()
    assert place.position.y < 0
    app.close()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda app: app.add_system(lambda dt, world: None), r"\(world, dt\), in that order"),
        (lambda app: app.on(Started, lambda event, world: None), r"\(world, event\), in that order"),
        (lambda app: app.on(Started, lambda world: None), r"takes \(world, event\)"),
        (lambda app: app.resource(Hud).add(lambda: "text"), r"takes \(world\)"),
        (lambda app: app.resource(Hud).add_bar(lambda: 1), r"takes \(world\)"),
        (lambda app: app.resource(Terrains).decorate(lambda world, chunk: None), r"takes \(chunk\)"),
        (lambda app: app.world.spawn([Name("a"), Transform()]), "one by one"),
        (lambda app: app.world.query([Name, Transform]), "component classes"),
        (lambda app: app.world.query(Transform()), "component classes"),
        (lambda app: app.world.get(Name, app.world.spawn()), "an entity and then the class"),
        (lambda app: app.world.remove(app.world.spawn(), Name("a")), "an entity and then the class"),
        (lambda app: app.world.get((1, (Name("a"),)), Name), "An entity is the number"),
        (lambda app: app.world.despawn((1, (Name("a"),))), "despawn takes an entity"),
        (lambda app: app.world.emit(Started), r"write Started\(\.\.\.\)"),
    ],
)
def test_a_wrong_call_says_what_to_write(mistake, words):
    app = App()
    add_parts(app, "voxels")
    with pytest.raises(EcsworldError, match=words):
        mistake(app)
    app.close()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("from ecsworld import Transform", "Write `from ecsworld.components import Transform`."),
        ("from ecsworld.components import Mesh", "Write `from ecsworld import Mesh`."),
        ("from ecsworld import Voxel", "Did you mean 'Voxels'?"),
    ],
)
def test_an_import_from_the_wrong_module_names_the_right_one(tmp_path, caplog, line, words):
    plugin_app = PluginApp(tmp_path, {"mod.py": line})
    assert "mod.py, line 1" in plugin_app.shown and words in plugin_app.shown
    plugin_app.app.close()


@pytest.mark.parametrize("scale", [1, 0, (1, 0, 1), (1, 1, 0)])
def test_a_camera_with_no_size_still_looks_where_it_is_turned(scale):
    add_parts(app := App(), "rendering")
    app.world.spawn(Camera(), Transform(rotation=Quat(0.5**0.5, 0, 0.5**0.5, 0), scale=scale))
    with Offscreen(app) as run:
        run.settle()
        seen = app.resource(View)
    assert tuple(seen.forward) == pytest.approx((-1, 0, 0)) and (seen.planes[:, 0] < -0.5).all()
