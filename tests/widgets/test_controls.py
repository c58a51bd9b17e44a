"""Buttons, controls and text fields, by keyboard, mouse and gamepad."""

from types import SimpleNamespace

import pytest
from menu_steps import click, keys, point_at, top, type_text, widget

from ecsworld import Screens
from ecsworld.components import Hotbar, Player
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Input, Typed
from ecsworld.core.screen import Screen
from ecsworld.screens.page import Page
from ecsworld.testing import Game
from ecsworld.widgets import Button, Checkbox, Choice, Column, Scroll, Slider, TextField


class Form(Page):
    def __init__(self, world):
        self.values = values = SimpleNamespace(on=False, size=4, fruit="fig", pressed=[])

        def bound(name):
            return lambda world: getattr(values, name), lambda world, value: setattr(values, name, value)

        self.field = TextField(max_length=40)
        self.list = Scroll(
            self.field,
            Checkbox("Lit", *bound("on")),
            Slider("Size", *bound("size"), stops=(1, 2, 4, 8, 16)),
            Choice("Fruit", {"fig": "Fig", "kiwi": "Kiwi", "lime": "Lime"}, *bound("fruit")),
            [Button(f"Row {n}", lambda world, n=n: values.pressed.append(n)) for n in range(30)],
        )
        super().__init__(world, Column(self.list, Button("Done"), width=260))


def forms(app):
    app.resource(Input).add_action("form", "g")
    app.resource(Modals).open_on("form", lambda: Form(app.world))


def in_view(game, label):
    return top(game).list.distance_to(widget(game, label)) == 0


@pytest.fixture(scope="module")
def shared():
    with Game(plugins=[forms], terrain="flat", radius=1, size=(320, 180), draw=False) as game:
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
    assert top(game).field.value == "f3" and screen.pointer_free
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
    assert top(game).field.value == expected


def test_pasted_text_becomes_one_line_that_fits(game):
    game.world.resource(Devices).clipboard.write("e\u0301t\x00é\r\n世界 {0}" + "!" * 99)
    keys(game, "ctrl+v")
    game.world.resource(Devices).events.append(Typed("\r"))
    game.tick()
    assert top(game).field.value.rstrip("!") == "été 世界 {0}" and len(top(game).field.value) <= 40


def test_a_held_key_repeats_after_a_moment(game):
    top(game).field.value = "x" * 30
    game.press("backspace")
    game.tick(20)
    assert len(top(game).field.value) == 29
    game.tick(15)
    game.release("backspace")
    game.tick()
    left = len(top(game).field.value)
    game.tick(5)
    assert 20 < left < 27 and len(top(game).field.value) == left


def test_a_click_puts_the_cursor_in_the_text(game):
    type_text(game, "middle")
    click(game, top(game).field, along=0.01)
    type_text(game, ">")
    assert top(game).field.value == ">middle"


def test_every_control_works_from_the_keyboard(game):
    keys(game, "down", "space", "tab", "right", "down", "left", "down", "down", "enter")
    assert vars(top(game).values) == {"on": True, "size": 8, "fruit": "lime", "pressed": [1]}
    keys(game, *["down"] * 28)
    assert top(game).focus is widget(game, "Row 29") and in_view(game, "Row 29")
    keys(game, "down", "enter")
    assert top(game) is None


def test_every_control_works_with_the_mouse(game):
    values = top(game).values
    for label in ("Lit", "Fruit", "Row 20"):
        click(game, label, along=0.9)
    point_at(game, "Size")
    game.press("mouse_left")
    point_at(game, "Size", along=1.5)
    game.release("mouse_left")
    point_at(game, "Size", along=0)
    game.tick()
    assert vars(values) == {"on": True, "size": 16, "fruit": "kiwi", "pressed": [20]}


def test_the_wheel_scrolls_and_stops_at_the_ends(game):
    keys(game, *["wheel_down"] * 40)
    assert widget(game, "Row 29").box.bottom == top(game).list.box.bottom and in_view(game, "Row 26")
    keys(game, *["wheel_up"] * 40)
    assert top(game).field.box.y == top(game).list.box.y


def test_a_row_that_is_scrolled_away_takes_no_click(game):
    done = widget(game, "Done").box
    assert any(row.box.contains(done.x + 9, done.y + 8) for row in top(game).list.children)
    values = top(game).values
    click(game, "Done")
    assert top(game) is None and values.pressed == []


def test_a_gamepad_types_on_a_keyboard_on_the_screen(game):
    form = top(game)
    keys(game, "pad_a", "pad_down", "pad_a", "pad_right", "pad_a")
    game.click("Shift")
    game.click("E")
    game.click("Erase")
    game.click("T")
    game.click("Done")
    assert top(game) is form and form.field.value == "qwT"


def test_a_gamepad_moves_through_a_form(game):
    keys(game, "pad_down", "pad_a", "pad_left_down", "pad_right", "pad_right_shoulder", "pad_left", "pad_down", "pad_a")
    assert vars(top(game).values) == {"on": True, "size": 8, "fruit": "lime", "pressed": [0]}
    keys(game, "pad_b")
    assert top(game) is None


@pytest.mark.parametrize(
    ("options", "chords", "expected"),
    [
        ({}, "right right right", 0.15),
        ({}, "left end right", 1),
        ({"low": 1, "high": 9, "step": 2}, "right right", 5),
        ({"low": 0, "high": 10, "step": 4}, "right right right", 10),
        ({"low": -1, "high": 1, "step": 0.1}, "right " * 13, 0.3),
    ],
)
def test_a_slider_keeps_to_its_range_and_its_steps(shared, options, chords, expected):
    shared.world.resource(Screens).open(slider := Slider("Amount", **options))
    keys(shared, *chords.split(), "escape")
    assert slider.value == expected and type(slider.value) is type(expected)


def test_a_field_shows_its_function_except_while_it_is_edited(shared):
    state = {"name": "Ann"}
    submit = lambda world, text: state.update(name=text.upper())  # noqa: E731
    shared.world.resource(Screens).open(Column(TextField(lambda world: state["name"], on_submit=submit), Button("OK")))
    assert shared.screen_text() == "Ann\nOK"
    state["name"] = "Bo"
    shared.type("b")
    state["name"] = "Cy"
    assert shared.screen_text() == "Bob\nOK"
    shared.type("\n")
    assert shared.screen_text() == "BOB\nOK"
    shared.type("zzz\t")
    assert shared.screen_text() == "BOB\nOK"
    shared.click("OK")
