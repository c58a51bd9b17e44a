"""A game's own screens: stacking, pausing, following the world, and going with their plugin."""

import gc
import weakref

import pytest
from manual import saved, snippet
from menu_steps import keys, top, widget
from support import tap

from ecsworld import App, EcsworldError, Input, Screens, Started, Time, add_parts
from ecsworld.controls.modals import Modals
from ecsworld.core.faults import Faults
from ecsworld.core.input import Devices
from ecsworld.core.screen import Screen
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.testing import Game
from ecsworld.theme import ACCENT
from ecsworld.widgets import Button, Checkbox, Choice, Column, Grid, Row, Scroll, Text, TextField, Theme


@pytest.fixture
def game(new_game):
    return new_game(size=(320, 180))


@pytest.fixture
def screens(game):
    return game.world.resource(Screens)


def nothing(world):
    pass


def focused(game):
    return top(game).focus.label.text


def test_a_question_is_asked_and_answered_while_the_game_is_frozen(game, screens):
    purse, time = {"gold": 3}, game.world.resource(Time)

    def take(world):
        purse["gold"] -= 1

    screens.open(
        Column(Text("Take the key?"), Text(lambda world: f"Gold: {purse['gold']}"), Button("Yes", take), Button("No")),
        pause=True,
    )
    elapsed = time.elapsed
    game.click("Yes")
    assert game.screen_text() == "Take the key?\nGold: 2\nYes\nNo"
    assert time.paused and time.elapsed == elapsed and not game.world.resource(Input).capture
    game.click("No")
    assert game.screen_text() == "" and not time.paused and game.world.resource(Input).capture


def test_screens_stack_and_the_pause_lasts_until_the_last_that_pauses_has_gone(game, screens):
    closed = []
    screens.open(first := Text("First"), pause=True, closable=False)
    screens.open(Text("Second"), on_close=closed.append)
    screens.open(Text("Third"), pause=True)
    screens.open(first)
    for expected in ("Second", "First", "First"):
        keys(game, "escape")
        assert game.screen_text() == expected and game.world.resource(Time).paused
    assert closed == [game.world] and screens.top is first
    screens.close()
    screens.close()
    assert screens.top is None and not game.world.resource(Time).paused


def test_a_pause_that_a_plugin_sets_outlasts_a_screen(game, screens):
    screens.open(Button("Stop", lambda world: setattr(world.resource(Time), "paused", True)), pause=True)
    game.click("Stop")
    screens.close()
    game.tick()
    assert game.world.resource(Time).paused and game.screen_text() == ""


@pytest.mark.parametrize("pause", [False, True])
@pytest.mark.parametrize("key", ["mouse_left", "pad_a", "space"])
def test_the_press_that_closes_a_screen_neither_digs_nor_jumps(game, screens, pause, key):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63, -1))
    game.tick(2)
    screens.open(Button("OK"), pause=pause)
    game.point(160, 90)
    game.press(key)
    for _ in range(30):
        game.tick()
        assert game.position.y == 64
    assert screens.top is None and game.voxels.get((0, 63, -1)) == game.voxels.get((0, 63, 0)) == "grass"


def test_a_click_beside_a_screen_does_nothing(game, screens):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 0, 0.49))
    screens.open(Text("Hello"))
    game.point(2, 2)
    tap(game, "mouse_left")
    assert game.screen_text() == "Hello" and game.voxels.get((0, 63, 0)) == "grass"


def test_the_key_that_opens_a_screen_can_close_it_but_not_while_typing(game, screens):
    game.world.resource(Input).add_action("bag", "i")
    screens.open(Column(TextField(), Button("OK")), close_on="bag")
    game.type("i\t")
    assert game.screen_text() == "i\nOK"
    game.type("i")
    assert screens.top is None


def test_a_list_from_a_function_keeps_its_focus_and_state_and_is_not_laid_out_again(game, screens):
    items = ["axe", "bow", "cap"]
    screens.open(
        Column(
            lambda world: [Button(item, lambda world, item=item: items.remove(item)) for item in items],
            lambda world: Row(Checkbox("Gift"), TextField(placeholder="Note")),
        )
    )
    keys(game, "down")
    revision = top(game).revision
    game.tick(5)
    assert focused(game) == "bow" and top(game).revision == revision
    game.click("Gift")
    game.click("Note")
    game.type("hi")
    game.tick(2)
    assert game.screen_text().endswith("Gift\nOn\nhi")
    game.click("bow")
    assert items == ["axe", "cap"] and game.screen_text().endswith("cap\nGift\nOn\nhi")


def test_a_function_may_switch_between_widgets_that_it_keeps(game, screens):
    pressed, tab = [], [0]
    pages = [Button("Go", lambda world, n=n: pressed.append(n)) for n in range(2)]
    screens.open(Column(lambda world: pages[tab[0]]))
    for tab[0] in (0, 1, 0, 1):
        keys(game, "enter")
    assert pressed == [0, 1, 0, 1]


def test_assigning_changes_a_widget_and_an_invisible_one_is_not_read(game, screens):
    boss = []
    screens.open(Column(title := Text("a"), Text(lambda world: boss[0], visible=lambda world: boss)))
    assert game.screen_text() == "a"
    title.text = "b"
    boss.append("Ogre")
    assert game.screen_text() == "b\nOgre"


def test_arrows_go_by_where_widgets_are_and_skip_the_disabled(game, screens):
    def button(label, **options):
        return Button(label, nothing, **options)

    grid = Grid(map(button, "abcdef"), columns=3)
    screens.open(Column(Row(grid, Column(button("x"), button("y"))), button("no", enabled=False), button("end")))
    path = []
    for key in ("right", "down", "right", "right", "right", "up", "left", "down", "down", "down", "up"):
        keys(game, key)
        path.append(focused(game))
    assert path == [*"befyyxcf", "end", "a", "end"]


def test_a_screen_taller_than_the_window_scrolls_by_any_means(game, screens):
    screens.open(Column([f"Line {n}" for n in range(40)], Button("OK")))
    for key in ("down", "pad_right_down", "pagedown", "wheel_down"):
        keys(game, *["wheel_up"] * 30)
        assert widget(game, "OK").box.y > 180
        keys(game, *[key] * 16)
        assert widget(game, "OK").box.bottom <= 180, key


@pytest.mark.draws
@pytest.mark.parametrize("size", [(1, 1), (60, 400), (400, 40), (3000, 200)])
def test_every_built_in_screen_survives_any_window(new_game, size):
    game = new_game(terrain="void", size=size)
    for chords in (
        ["escape"],
        ["down", "enter"],
        ["escape", "down", "enter"],
        ["escape", "escape", "b"],
        ["escape", "/"],
    ):
        keys(game, *chords, "pagedown", "pageup")
        assert game.screen_text() and top(game).root.box.width <= max(size[0], 1)


def test_users_text_stays_text(game, screens):
    odd = "{0} %s <b>a</b> [red]\\n $(x) \x1b[31m 世界 👩‍🌾"
    screens.open(Column(odd, Button(odd), field := TextField()))
    keys(game, "down")
    game.type("{x}[b]世é")
    assert game.screen_text().split("\n")[:2] == [odd, odd] and field.value == "{x}[b]世é"
    game.screenshot(hud=True)


def test_a_reloaded_plugin_takes_its_screens_and_colours_but_leaves_the_pause_menu(game, screens):
    def shop(app):
        app.resource(Screens).theme = Theme(accent="red")
        app.resource(Screens).theme.accent = "blue"
        app.resource(Screens).open(Text("Shop"), on_close=lambda world: 1 / 0)

    app = game._run.app
    app.add_plugin(shop)
    game.world.resource(Devices).lost_focus = True
    game.tick()
    assert screens.theme.accent == (0, 0, 1, 1)
    app.remove_plugin("shop")
    assert screens.top is None and game.screen_text().startswith("Paused") and screens.theme.accent == ACCENT


@pytest.mark.parametrize("broken", [lambda: Text(lambda world: 1 / 0), lambda: Button("Boom", lambda world: 1 / 0)])
def test_a_plugin_whose_widget_fails_is_disabled_and_the_game_goes_on(game, screens, broken, caplog):
    game.world.resource(PluginFaultHandler).always_tolerate = True
    game._run.app.add_plugin(lambda app: app.resource(Screens).open(broken(), pause=True, closable=False), "shop")
    keys(game, "enter")
    game.tick(2)
    assert screens.top is None and not game.world.resource(Time).paused
    assert "'shop' is disabled" in "".join(game.world.resource(Faults).pinned.values())


def test_a_change_has_a_resting_window_drawn_again(game, screens):
    count = [0]
    screens.open(Text(lambda world: count[0]), pause=True)
    for count[0], stale in ((0, True), (0, False), (1, True)):
        game.world.resource(Screen).stale = False
        game.tick()
        assert game.world.resource(Screen).stale == stale


def test_a_theme_colours_the_built_in_menus_too(game, screens):
    screens.theme.panel = "#ff00ffff"
    keys(game, "escape")
    assert (game.screenshot(hud=True) == (255, 0, 255)).all(axis=2).sum() > 5000
    assert not (game.screenshot() == (255, 0, 255)).all(axis=2).any()


def test_screens_need_nothing_that_draws():
    add_parts(app := App(), "screens")
    app.resource(Screens).open(Scroll(Button("Close")))
    with Game(app=app, draw=False) as game:
        game.click("Close")
        assert app.resource(Modals).top is None


def test_mistakes_are_named(game, screens):
    shared = Text("a")
    for mistake, message in [
        (lambda: screens.open("Hello"), "one widget"),
        (lambda: screens.open(Text("a"), anchor="middle"), "no anchor"),
        (lambda: screens.open(Text("a"), close_on="bag"), "bag"),
        (lambda: game.click("Yes"), "No screen is open"),
        (lambda: screens.open(Column(Button("Yes"), Button("Yet", enabled=False))) or game.click("Yse"), "'Yes'"),
        (lambda: game.click("ye"), "Several"),
        (lambda: game.click("Yet"), "disabled"),
        (lambda: screens.open(Column(Row(shared), Row(shared))) or game.tick(), "two places"),
        (lambda: [screens.open(Text("a")) for _ in range(99)], "every tick"),
    ]:
        with pytest.raises(EcsworldError, match=message):
            mistake()


def test_the_manuals_shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "shop.py", snippet("screens.md", "def open_shop"))
    exec(snippet("screens.md", '"shop.py"'), {})


def test_a_button_that_disables_itself_does_not_pass_the_next_press_on(game, screens):
    bought = []
    screens.open(
        Row(
            Button(
                name, lambda world, name=name: bought.append(name), enabled=lambda world, name=name: name not in bought
            )
            for name in "ab"
        )
    )
    keys(game, "enter", "enter", "pad_a")
    assert bought == ["a"]
    keys(game, "right", "enter")
    assert bought == ["a", "b"]


def test_tab_works_among_widgets_that_are_made_anew_and_none_is_leaked(game, screens):
    items = list("abcd")
    screens.open(Column(lambda world: [Button(item, lambda world, item=item: items.remove(item)) for item in items]))
    game.tick()
    first = top(game).focus
    game.tick(3)
    between = weakref.ref(top(game).focus)
    game.tick(3)
    gc.collect()
    assert between() is None and top(game).focus is first.latest()
    for key in ("tab", "tab", "enter"):
        keys(game, key)
        game.tick(2)
    assert items == list("abd") and focused(game) == "d"


def test_what_the_player_entered_stays_with_its_own_row_and_tab(game, screens):
    items, tab = ["sword", "shield"], [0]
    tabs = [TextField(), TextField()]
    screens.open(
        Column(
            Column(lambda world: tabs[tab[0]]),
            Column(lambda world: [Row(item, Checkbox("Sell")) for item in items]),
            Column(lambda world: [Checkbox("Keep", key=item) for item in items]),
        )
    )
    game.type("Ann")
    game.click("Sell")
    game.click("Keep")
    assert game.screen_text().count("On") == 2
    items.remove("sword")
    tab[0] = 1
    assert game.screen_text() == "shield\nSell\nOff\nKeep\nOff"
    tab[0] = 0
    assert game.screen_text().startswith("Ann")


def test_a_field_and_a_choice_that_are_made_anew_follow_their_values(game, screens):
    name = ["Ann"]
    field = lambda world: TextField(name[0], enabled=lambda world: True)  # noqa: E731
    screens.open(Column(field, Choice("N", lambda world: [0, 1])))
    assert game.screen_text() == "Ann\nN\n0"
    name[0] = "Bob"
    assert game.screen_text() == "Bob\nN\n0"


def test_each_plugins_colour_goes_with_it_in_any_order(game, screens):
    app = game._run.app
    for color in ("red", "blue"):
        app.add_plugin(lambda app, color=color: setattr(screens.theme, "accent", color), color)
    app.remove_plugin("red")
    assert screens.theme.accent == (0, 0, 1, 1)
    app.remove_plugin("blue")
    assert screens.theme.accent == ACCENT


@pytest.mark.parametrize("key", ["f4", "f5", "f6"])
def test_a_plugin_keeps_a_function_key_that_the_game_has_taken_since(game, key):
    actions, app = game.world.resource(Input), game._run.app
    users = lambda: [action.name for action in actions.actions() if key in actions.keys(action.name)]  # noqa: E731
    (built_in,) = users()
    app.add_plugin(lambda app: app.resource(Input).add_action("quick_save", key), "old")
    assert users() == ["quick_save"]
    app.remove_plugin("old")
    assert users() == [built_in]


def test_a_screen_that_opened_at_the_start_does_not_return_with_a_reload(game, screens):
    def title(app):
        app.on(Started, lambda world, _: world.resource(Screens).open(Text("Title"), pause=True))

    app = game._run.app
    app.add_plugin(title)
    game.tick()
    assert game.screen_text() == "Title"
    app.remove_plugin("title")
    app.add_plugin(title)
    game.tick()
    assert game.screen_text() == ""


def test_a_button_beats_the_key_that_closes_its_screen_and_can_be_relabelled(game, screens):
    game.world.resource(Input).add_action("talk", "pad_a")
    screens.open(button := Button("Go", lambda world: setattr(button, "label", "Stop")), close_on="talk")
    keys(game, "pad_a")
    assert game.screen_text() == "Stop"


def test_a_text_that_changes_does_not_lay_out_the_list_beside_it(game, screens, monkeypatch):
    screens.open(Column(Text(lambda world: world.resource(Time).frame % 2, width=99), Scroll(map(Button, "abc"))))
    game.tick()
    monkeypatch.setattr(Button, "place", lambda *_: 1 / 0)
    before = top(game).revision
    game.tick(3)
    assert top(game).revision >= before + 3
