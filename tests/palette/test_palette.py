"""The palette, worked through the keyboard and the pointer, and the block icons that it shares with the hotbar."""

import numpy as np
import pytest
from menu_steps import click, keys, point_at, top, type_text
from PIL import Image
from support import frame, tap

from ecsworld import Hud, Settings
from ecsworld.blocks.api import Blocks
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.widgets.block_icons import BlockIcons


def gems(app):
    app.resource(Blocks).add("ruby", "#ff0000")
    app.resource(Blocks).add("ruby_2", "#ff0000")


@pytest.fixture
def game(new_game):
    return new_game(size=(400, 300), plugins=[gems])


def test_the_palette_fills_the_hotbar(game):
    bar = game.world.get(game.player, Hotbar)
    game.world.resource(BlockIds).id_or_placeholder("gone:opal")
    type_text(game, "b")
    listed = top(game).names
    assert {"stone", "water", "gems:ruby"} < set(listed) and not {"air", "gone:opal"} & set(listed)
    click(game, top(game).slots.children[3])
    click(game, "sand")
    point_at(game, "dirt")
    type_text(game, "6")
    assert (bar.slots[3], bar.slots[5], bar.selected) == ("sand", "dirt", 5)
    type_text(game, "zzz")
    keys(game, "down", "enter")
    assert "No block matches" in game.screen_text()
    keys(game, "ctrl+backspace")
    type_text(game, "RUBY 2")
    assert top(game).names == ["gems:ruby_2"]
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
    assert "gems:ruby" not in top(game).names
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


def test_the_palette_works_with_a_gamepad(game):
    bar = game.world.get(game.player, Hotbar)
    keys(game, "pad_y", "pad_right", "pad_x", "pad_right_shoulder", "pad_right")
    wanted = top(game).names[1:3]
    keys(game, "pad_a")
    assert top(game) is None and bar.slots[:2] == wanted
    keys(game, "pad_y", "pad_y")
    assert top(game) is None
