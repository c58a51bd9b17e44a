"""The console and the palette, worked through the keyboard and the pointer, and the hotbar's icons."""

import numpy as np
import pytest
from desktop import Desktop
from manual import snippet
from menu_steps import click, keys, point_at, top, type_text
from PIL import Image
from support import frame, linux_only, tap

from ecsworld import Commands, Daytime, Hud, Settings
from ecsworld.blocks.api import Blocks
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.console.transcript import MAX_LINES, Transcript
from ecsworld.hud.block_icons import BlockIcons


def gems(app):
    app.resource(Blocks).add("ruby", "#ff0000")
    app.resource(Blocks).add("ruby_2", "#ff0000")


@pytest.fixture
def game(new_game):
    return new_game(size=(400, 300), plugins=[gems])


def enter(game, line):
    type_text(game, line)
    keys(game, "enter")


def test_the_console_runs_lines_recalls_them_and_keeps_the_keys_from_the_game(game):
    start = game.position
    type_text(game, "//time 12:00")
    assert top(game).field.text == "/time 12:00"
    keys(game, "enter")
    enter(game, "wasd 日本")
    assert game.world.resource(Daytime).hours == pytest.approx(12, abs=0.01) and game.position.xz == start.xz
    assert top(game).scrollback.visible_text[1:4] == ["/time 12:00", "It is 12:00.", "/wasd 日本"]
    keys(game, "enter")
    assert top(game) is None
    keys(game, "enter")
    type_text(game, "draft")
    for key, text in (("up", "/wasd 日本"), ("up", "/time 12:00"), ("up", "/time 12:00"), ("down", "/wasd 日本")):
        keys(game, key)
        assert top(game).field.text == text
    keys(game, "down")
    assert top(game).field.text == "/draft"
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
        assert top(game).field.text == text
    assert top(game).usage.words[top(game).usage.highlighted] == "[slot]"
    keys(game, "left", "left", "backspace", "backspace", "tab", "enter")
    assert game.world.get(game.player, Hotbar).slots[1] == "gems:ruby"


def test_the_scrollback_scrolls_and_is_bounded(game):
    game.world.resource(Commands).add(lambda: "\n".join(map(str, range(2000))), "count")
    enter(game, "/count")
    assert len(game.world.resource(Transcript).lines) == MAX_LINES and top(game).scrollback.visible_text[-1] == "1999"
    keys(game, "pageup")
    assert top(game).scrollback.visible_text[-1] == "1989"
    keys(game, "wheel_down")
    assert top(game).scrollback.visible_text[-1] == "1992"
    keys(game, *["pageup"] * 60)
    assert top(game).scrollback.visible_text[0] == "1500"


def test_the_palette_fills_the_hotbar(game):
    bar = game.world.get(game.player, Hotbar)
    game.world.resource(BlockIds).id_or_placeholder("gone:opal")
    type_text(game, "b")
    listed = [tile.label for tile in top(game).tiles]
    assert {"stone", "water", "gems:ruby"} < set(listed) and not {"air", "gone:opal"} & set(listed)
    click(game, top(game).slots.children[3])
    click(game, "sand")
    point_at(game, "dirt")
    type_text(game, "6")
    assert (bar.slots[3], bar.slots[5], bar.selected) == ("sand", "dirt", 5)
    type_text(game, "zzz")
    keys(game, "down", "enter")
    assert top(game).caption.label == "No block matches"
    keys(game, "ctrl+backspace")
    type_text(game, "RUBY 2")
    assert [tile.label for tile in top(game).tiles] == ["gems:ruby_2"]
    keys(game, "backspace", "right", "tab", "enter")
    assert top(game) is None and bar.slots[6] == "gems:ruby_2" and game.voxels.get((0, 63, 0)) == "grass"
    game.world.resource(Hud).editing = True
    type_text(game, "b")
    assert top(game) is None


def test_the_hotbar_follows_plugins_and_texture_packs(game, tmp_path):
    app, bar = game._run.app, game.world.get(game.player, Hotbar)
    bar.slots[:3] = "gems:ruby", "never:seen", "stone"

    def top_of(slot):
        return tuple(frame(game)[274, 96 + 26 * slot].tolist())

    assert top_of(0) == (255, 0, 0)
    keys(game, "b")
    app.remove_plugin("gems")
    assert "gems:ruby" not in [tile.label for tile in top(game).tiles]
    keys(game, "escape")
    assert top_of(0) != (255, 0, 0) and game.world.resource(BlockIcons).title("gems:ruby") == "gems:ruby (missing)"
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -1.5))
    for key in ("mouse_right", "2", "mouse_right", "e"):
        tap(game, key)
    assert game.voxels.get((0, 64, -2)) == "air" and bar.slots[:2] == ["gems:ruby", "stone"]
    app.add_plugin(gems)
    assert top_of(0) == (255, 0, 0)
    Image.fromarray(np.full((128, 128, 3), (0, 0, 255), np.uint8)).save(tmp_path / "stone.png")
    game.world.resource(Settings).texture_pack = str(tmp_path)
    assert top_of(2) == (0, 0, 255)


def test_the_manuals_programs(new_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pillar.py").write_text(snippet("console.md", "def pillar"), "utf-8")
    (tmp_path / "quota.py").write_text(snippet("console.md", "Quota"), "utf-8")
    exec(snippet("console.md", "with Game"), {})
    game = new_game(plugins=["quota.py"])
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 0, 0.49))
    for _ in range(3):
        tap(game, "mouse_left")
    readings = [read(game.world) for read in game.world.resource(Hud).elements.values()]
    assert [reading[-2:] for reading in readings] == [("Broken: 3", None), ("Quota", 1), ("Well done!", None)]


@linux_only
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
        desktop.do("key Escape b")
        desktop.do("type sand4")
        assert not desktop.state_when(lambda state: state["slot"] == 3)["paused"]
        desktop.do(f"mousemove --window {desktop.window} 510 480 click 1")
        desktop.state_when(lambda state: state["slot"] == 6)
