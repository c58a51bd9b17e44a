"""Modal screens and their widgets, by keyboard and by mouse."""

from types import SimpleNamespace

import pytest
from menu_steps import click, keys, point_at, top, type_text, widget
from support import frame

from ecsworld.components import Hotbar, Player
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Input, Typed
from ecsworld.core.screen import Screen
from ecsworld.testing import Game
from ecsworld.ui.dialog import Dialog
from ecsworld.ui.text_field import TextField
from ecsworld.ui.widgets import Button, Choice, Slider, Toggle


class Form(Dialog):
    def __init__(self):
        self.values = values = SimpleNamespace(on=False, size=4, fruit="fig", pressed=[])

        def bound(name):
            return lambda: getattr(values, name), lambda value: setattr(values, name, value)

        self.field = TextField(max_length=40)
        rows = [
            self.field,
            Toggle("On", *bound("on")),
            Slider("Size", *bound("size"), (1, 2, 4, 8, 16)),
            Choice("Fruit", *bound("fruit"), {"fig": "Fig", "kiwi": "Kiwi", "lime": "Lime"}),
            *(Button(f"Row {n}", lambda n=n: values.pressed.append(n)) for n in range(30)),
        ]
        super().__init__("Form", rows, [Button("Done", self.close)])


def forms(app):
    app.resource(Input).add_action("form", "g")
    app.resource(Modals).open_on("form", Form)


@pytest.fixture(scope="module")
def shared():
    with Game(plugins=[forms], terrain="flat", radius=1, size=(320, 180)) as game:
        game.settle()
        yield game


@pytest.fixture
def game(shared):
    keys(shared, "g")
    form = top(shared)
    yield shared
    form.close()


def test_an_open_screen_takes_the_keys_and_the_mouse_and_gives_them_back(shared):
    game, screen = shared, shared.world.resource(Screen)
    ((_, (player, hotbar)),) = game.world.query(Player, Hotbar)
    game.press("w")
    game.tick()
    type_text(game, "gf3")
    game.move_mouse(100, 0)
    game.tick()
    assert top(game).field.text == "f3" and screen.pointer_free
    assert (player.flying, player.yaw, hotbar.selected) == (False, 0, 0)
    assert not game.world.resource(Input).held("forward")
    keys(game, "escape", "3")
    assert (top(game), screen.pointer_free, hotbar.selected) == (None, False, 2)


@pytest.mark.parametrize(
    ("chords", "expected"),
    [
        ("", "one two threeX"),
        ("home right", "oXne two three"),
        ("backspace left delete", "one two thrX"),
        ("ctrl+left ctrl+backspace", "one Xthree"),
        ("shift+left shift+left", "one two thrX"),
        ("ctrl+a", "X"),
        ("ctrl+a left", "Xone two three"),
        ("ctrl+shift+left ctrl+x home ctrl+v", "threeXone two "),
        ("home backspace end delete", "one two threeX"),
    ],
)
def test_editing_text(game, chords, expected):
    type_text(game, "one two three")
    keys(game, *chords.split())
    type_text(game, "X")
    assert top(game).field.text == expected


def test_pasted_text_becomes_one_line_that_fits(game):
    game.world.resource(Devices).clipboard.write("e\u0301t\x00é\r\n世界 {0}" + "!" * 99)
    keys(game, "ctrl+v")
    game.world.resource(Devices).events.append(Typed("\r"))
    game.tick()
    assert top(game).field.text.rstrip("!") == "été 世界 {0}" and len(top(game).field.text) <= 40


def test_a_held_key_repeats_after_a_moment(game):
    top(game).field.text = "x" * 30
    game.press("backspace")
    game.tick(20)
    assert len(top(game).field.text) == 29
    game.tick(15)
    game.release("backspace")
    game.tick()
    left = len(top(game).field.text)
    game.tick(5)
    assert 20 < left < 27 and len(top(game).field.text) == left


def test_a_click_puts_the_cursor_in_the_text(game):
    type_text(game, "middle")
    click(game, top(game).field, along=0.01)
    type_text(game, ">")
    assert top(game).field.text == ">middle"


def test_every_control_works_from_the_keyboard(game):
    keys(game, "down", "space", "tab", "right", "down", "left", "down", "down", "enter")
    assert vars(top(game).values) == {"on": True, "size": 8, "fruit": "lime", "pressed": [1]}
    keys(game, *["down"] * 28)
    assert top(game).focus.label == "Row 29" and top(game).focus in top(game).list.visible_children()
    keys(game, "down", "enter")
    assert top(game) is None


def test_every_control_works_with_the_mouse(game):
    values = top(game).values
    for label in ("On", "Fruit", "Row 20"):
        click(game, label, along=0.9)
    point_at(game, "Size")
    game.press("mouse_left")
    point_at(game, "Size", along=1.5)
    game.release("mouse_left")
    point_at(game, "Size", along=0)
    game.tick()
    assert vars(values) == {"on": True, "size": 16, "fruit": "kiwi", "pressed": [20]}


def test_the_wheel_scrolls_and_stops_at_the_ends(game):
    before = frame(game)
    keys(game, *["wheel_down"] * 40)
    assert (
        top(game).list.visible_children()[-1] is widget(game, "Row 29") and len(top(game).list.visible_children()) > 3
    )
    assert (frame(game) != before).any()
    keys(game, *["wheel_up"] * 40)
    assert top(game).list.visible_children()[0] is top(game).field
