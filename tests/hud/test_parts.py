"""The HUD belongs to the game: hiding its parts, the help card, messages, widgets and labels."""

import numpy as np
import pytest
from support import frame, tap

from ecsworld import App, EcsworldError, Hud, Input, Quat, Screens, Settings, add_parts
from ecsworld.components import Body, Camera, Label, Player, Prop, Transform
from ecsworld.systems.hud.hud import _help_lines
from ecsworld.testing import Game
from ecsworld.widgets import Bar, Button, Column, Text

RED, BLUE = (255, 0, 0), (0, 0, 255)


def drawn(game):
    return (game.screenshot(hud=True) != game.screenshot()).any(axis=2)


def where(game, color):
    return np.nonzero((game.screenshot(hud=True) == color).all(axis=2))


@pytest.fixture
def game(new_game):
    return new_game(size=(480, 300))


@pytest.mark.parametrize(("part", "pixel"), [("crosshair", (150, 240)), ("hotbar", (280, 240)), ("help", (20, 20))])
def test_a_part_is_hidden_until_its_plugin_goes(game, part, pixel):
    assert drawn(game)[pixel]
    game._run.app.add_plugin(lambda app: app.resource(Hud).hide(part), "plain")
    assert not drawn(game)[pixel] and drawn(game).any()
    game._run.app.remove_plugin("plain")
    assert drawn(game)[pixel]


def test_with_every_part_hidden_only_messages_show(game):
    hud = game.world.resource(Hud)
    hud.hide("crosshair", "hotbar", "help", "hand")
    assert not drawn(game).any()
    hud.say("Hello")
    assert drawn(game).any()
    hud.show("hotbar")
    assert drawn(game)[280, 240]
    with pytest.raises(EcsworldError, match="Did you mean 'hotbar'"):
        hud.hide("hotbars")


def test_a_screen_that_pauses_hides_the_hud_but_not_messages(game):
    game.world.resource(Hud).add(Bar(1, color="red"))
    game.world.resource(Screens).open(Text("Title"), pause=True, anchor="top")
    assert not drawn(game)[50:].any() and not drawn(game)[:, -100:].any()
    game.world.resource(Hud).say("Hello")
    assert drawn(game)[250:].any()


@pytest.mark.parametrize("removed", ["hud", "ecsworld.interface", "ecsworld.controls"])
def test_a_message_shows_and_goes_whatever_is_removed(game, removed):
    (game._run.app.remove_plugin if "." in removed else game._run.app.remove_system)(removed)
    if not game.world.query(Camera):
        game.world.spawn(Camera(), Transform())
    before = drawn(game)
    game.world.resource(Hud).say("Hello", 0.05)
    assert (drawn(game) != before).any()
    game.tick(4)
    assert game.hud_text() == ""


def test_a_message_shows_with_only_rendering():
    add_parts(app := App(), "rendering")
    app.world.spawn(Camera(), Transform())
    app.resource(Hud).say("Hello")
    with Game(app=app) as game:
        assert drawn(game).any()


def test_the_help_card_lists_only_what_can_be_done(game):
    actions = game.world.resource(Input)
    assert {"Break", "Fly", "All blocks"} <= {does for _, does in _help_lines(game.world)}
    actions.rebind("break")
    actions.rebind("jump", "j")
    game.world.get(game.player, Player).may_fly = False
    game._run.app.remove_plugin("ecsworld.palette")
    lines = {does: keys for keys, does in _help_lines(game.world)}
    assert not {"Break", "Fly", "All blocks"} & lines.keys() and lines["Jump, swim"] == "J"
    tap(game, "pad_x")
    lines = {does: keys for keys, does in _help_lines(game.world)}
    assert (lines["Walk"], lines["Jump, swim"]) == ("Left stick", "Pad A") and "Details" not in lines


def test_a_widget_follows_the_world_and_goes_with_its_plugin(game):
    state = {"health": 1.0}

    def setup(app):
        bar = Bar(lambda world: state["health"], color="red", width=80)
        app.resource(Hud).add(Column(Text("Health"), bar, visible=lambda world: state["health"]), anchor="bottom_left")

    game._run.app.add_plugin(setup, "health")
    assert len(where(game, RED)[0]) == 400 and game.hud_text() == "Health"
    state["health"] = 0.25
    assert len(where(game, RED)[0]) == 100
    state["health"] = 0
    assert not drawn(game)[-30:, :100].any() and game.hud_text() == ""
    state["health"] = 1
    game.world.resource(Hud).add(extra := Text("Extra"))
    game.world.resource(Hud).remove(extra)
    assert game.hud_text() == "Health"
    game._run.app.remove_plugin("health")
    assert not len(where(game, RED)[0])


def test_a_button_on_the_hud_takes_a_free_pointers_click_from_the_game(game):
    pressed = []
    game.world.resource(Hud).add(Button("Build", pressed.append))
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 0, 0.49))
    with pytest.raises(EcsworldError, match="Nothing that can be clicked"):
        game.click("Build")
    game.world.resource(Input).capture = False
    game.click("Build")
    assert pressed == [game.world] and game.voxels.get((0, 63, 0)) == "grass"
    game.point(240, 150)
    tap(game, "mouse_left")
    assert len(pressed) == 1 and game.voxels.get((0, 63, 0)) == "air"


def looking_north(game):
    game.world.resource(Hud).hide("crosshair", "hotbar", "help", "hand")
    game.teleport((0, 64, 0), look_at=(0, 65.62, -10))


def test_a_label_floats_over_its_entity_and_follows_it(game):
    looking_north(game)
    label = Label("Hi", 1.0, color="blue", bar_color="red")
    entity = game.world.spawn(Transform((0, 65.42, -10)), label)
    rows, columns = where(game, RED)
    assert (len(rows), rows.max(), columns.mean()) == (72, 148, 239.5) and where(game, BLUE)[0].max() < rows.min()
    label.bar, label.text = 0.5, ""
    game.world.get(entity, Transform).position.x = 3
    assert len(where(game, RED)[0]) == 36 and where(game, RED)[1].min() > 280 and not len(where(game, BLUE)[0])
    game.world.add(entity, Body(height=2, floats=True))
    assert where(game, RED)[0].max() == pytest.approx(148 - 2 / 10 * 150 / np.tan(np.radians(35)), abs=1)
    game.world.get(entity, Body).height = 0
    assert where(game, RED)[0].max() == 148
    game.world.despawn(entity)
    assert not drawn(game).any()


def test_a_label_clears_the_top_of_a_scaled_model(game):
    looking_north(game)
    empty = game.screenshot()
    game.world.spawn(
        Prop("ecsworld:sheep"), Transform((0, 64, -10), Quat(0.7071, 0, 0.7071, 0), 3), Label(bar=1, bar_color="red")
    )
    top = np.nonzero((np.abs(game.screenshot().astype(int) - empty) > 30).any(axis=2))[0].min()
    assert top - 15 < where(game, RED)[0].max() < top + 3


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_label_is_hidden_by_walls_by_distance_and_behind_the_camera(game, quality):
    game.world.resource(Settings).quality = quality
    looking_north(game)
    for z in (-10, -60, 10):
        game.world.spawn(Transform((0, 65, z)), Label(bar=1, bar_color="red"))
    frame(game)
    assert len(where(game, RED)[0]) == 72
    game.voxels.fill((-2, 64, -6), (2, 68, -6), "stone")
    assert not drawn(game).any()
    game.world.resource(Hud).show("hand")
    assert not len(where(game, RED)[0])


def test_a_label_comes_from_a_scene_and_is_saved(new_game, tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text('[[props]]\nmodel = "ecsworld:sheep"\nposition = [0, -5]\ncomponents.Label = { text = "Dolly" }')
    game = new_game(scene=scene, world=tmp_path / "a.world")
    game.world.spawn(Transform(), Label("{é}", 0.5, color="red"))
    game.close()
    labels = [label for _, (label,) in new_game(scene=scene, world=tmp_path / "a.world").world.query(Label)]
    assert sorted(labels, key=lambda label: label.text) == [Label("Dolly"), Label("{é}", 0.5, color="red")]
