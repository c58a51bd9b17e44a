"""The console, worked through the keyboard and the pointer."""

import pytest
from desktop import Desktop
from manual import snippet
from menu_steps import keys, top, type_text
from support import linux_only, tap

from ecsworld import Commands, Daytime, Hud, Screens
from ecsworld.blocks.api import Blocks
from ecsworld.components import Hotbar
from ecsworld.console.transcript import MAX_LINES, Transcript
from ecsworld.widgets import Text

pytestmark = pytest.mark.draws


def gems(app):
    app.resource(Blocks).add("ruby", "#ff0000")
    app.resource(Blocks).add("ruby_2", "#ff0000")


@pytest.fixture
def game(new_game):
    return new_game(size=(400, 300), plugins=[gems])


def visible_text(game):
    view = top(game).scrollback
    rows = [row for row in view.children if view.box.y <= row.box.y < view.box.bottom]
    return [" ".join(text for part in row.walk() for text in part.texts()) for row in rows]


def enter(game, line):
    type_text(game, line)
    keys(game, "enter")


def test_the_console_runs_lines_recalls_them_and_keeps_the_keys_from_the_game(game):
    start = game.position
    type_text(game, "//time 12:00")
    assert top(game).field.value == "/time 12:00"
    keys(game, "shift+enter")
    enter(game, "wasd 日本")
    assert game.world.resource(Daytime).hours == pytest.approx(12, abs=0.01) and game.position.xz == start.xz
    assert visible_text(game)[1:4] == ["/time 12:00", "It is 12:00.", "/wasd 日本"]
    keys(game, "down", "enter")
    assert top(game) is None
    keys(game, "enter")
    type_text(game, "draft")
    for key, text in (("up", "/wasd 日本"), ("up", "/time 12:00"), ("up", "/time 12:00"), ("down", "/wasd 日本")):
        keys(game, key)
        assert top(game).field.value == text
    keys(game, "down")
    assert top(game).field.value == "/draft"
    keys(game, "escape")
    assert top(game) is None


def test_a_command_closes_the_console_and_its_answer_shows_as_a_message(game):
    enter(game, "/time noon")
    assert top(game) is None and game.hud_text() == "It is 12:00."
    game.type("/time 13\n/time 14\n")
    assert top(game) is None and game.hud_text().splitlines()[1:] == ["It is 13:00.", "It is 14:00."]
    keys(game, "enter")
    assert visible_text(game)[-2:] == ["/time 14", "It is 14:00."]


def test_a_refused_line_stays_to_be_mended(game):
    enter(game, "/time noom")
    assert top(game).field.value == "/time noom" and "noon" in visible_text(game)[-1] and not game.hud_text()
    keys(game, "backspace")
    enter(game, "n")
    assert top(game) is None and game.hud_text() == "It is 12:00."


@pytest.mark.parametrize("line", ["/help", "/HELP seed", "/lines", "/essay"])
def test_help_and_long_answers_keep_it_open(game, line):
    game.world.resource(Commands).add(lambda: "a\nb\nc\nd", "lines")
    game.world.resource(Commands).add(lambda: "word " * 60, "essay")
    enter(game, line)
    assert top(game).field.value == "/" and not game.hud_text()


def test_a_screen_that_a_command_opens_outlasts_the_console(game):
    game.world.resource(Commands).add(lambda world: world.resource(Screens).open(Text("A shop")) and None, "shop")
    enter(game, "/shop")
    assert game.screen_text() == "A shop"
    keys(game, "escape")
    assert top(game) is None


def test_tab_completes_and_cycles(game):
    type_text(game, "/gi")
    for typed, chord, text in [
        ("", "tab", "/give "),
        ("rub", "tab", "/give gems:ruby"),
        ("", "tab", "/give gems:ruby_2"),
        ("", "shift+tab", "/give gems:ruby"),
        (" 2", "tab", "/give gems:ruby 2"),
    ]:
        type_text(game, typed)
        keys(game, chord)
        assert top(game).field.value == text
    assert [word.text for word in top(game).usage.children if word.color == "accent"] == ["[number]"]
    keys(game, "left", "left", "backspace", "backspace", "tab", "enter")
    assert game.world.get(game.player, Hotbar).slots[1] == "gems:ruby"


def test_the_scrollback_scrolls_and_is_bounded(game):
    game.world.resource(Commands).add(lambda: "\n".join(map(str, range(2000))), "count")
    enter(game, "/count")
    assert len(game.world.resource(Transcript).lines) == MAX_LINES and visible_text(game)[-1] == "1999"
    keys(game, "pageup")
    assert visible_text(game)[-1] == "1989"
    keys(game, "wheel_down")
    assert visible_text(game)[-1] == "1992"
    keys(game, *["pageup"] * 60)
    assert visible_text(game)[0] == "1500"


def test_the_manuals_programs(new_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pillar.py").write_text(snippet("console.md", "def pillar"), "utf-8")
    (tmp_path / "quota.py").write_text(snippet("screens.md", "Quota"), "utf-8")
    exec(snippet("console.md", "with Game"), {})
    game = new_game(plugins=["quota.py"])
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 0, 0.49))
    for _ in range(3):
        tap(game, "mouse_left")
    readings = [read(game.world) for (owner, _), read in game.world.resource(Hud).elements.items() if owner == "quota"]
    assert [reading[-2:] for reading in readings] == [("Broken: 3", None), ("Quota", 1), ("Well done!", None)]


@linux_only
@pytest.mark.slow
def test_the_console_and_the_palette_in_a_real_window(tmp_path):
    (tmp_path / "empty.toml").touch()
    with Desktop(tmp_path) as desktop:
        desktop.launch("--size", "800x600", "--quality", "low", "empty.toml")
        desktop.find_window()
        desktop.after_frames()
        desktop.do("type /tp")
        desktop.do("key Tab")
        desktop.do("type ~7,~,-9")
        desktop.do("key Return")
        state = desktop.state_when(lambda state: state["x"] != 0.5)
        assert (state["x"], state["z"], state["slot"]) == (7.5, -9, 0)
        desktop.do("key b")
        desktop.do("type sand4")
        assert not desktop.state_when(lambda state: state["slot"] == 3)["paused"]
        desktop.do(f"mousemove --window {desktop.window} 510 480 click 1")
        desktop.state_when(lambda state: state["slot"] == 6)
