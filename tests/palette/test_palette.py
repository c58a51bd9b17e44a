"""The palette, worked through the keyboard, the pointer and a gamepad."""

import numpy as np
import pytest
from menu_steps import click, keys, point_at, top, type_text
from PIL import Image
from support import frame, tap

from ecsworld import Hud, Input, Settings, Time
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


def tabs(game):
    return [text for tab in top(game).tabs.children for text in tab.label.texts()]


def test_b_closes_it_unless_it_is_being_typed(game):
    type_text(game, "b")
    assert "B: close" in game.screen_text() and "Press / to search" in game.screen_text()
    type_text(game, "b")
    assert top(game) is None
    type_text(game, "b/bed")
    assert top(game).names[:2] == ["bed", "bedrock"] and "Esc: close" in game.screen_text()
    click(game, top(game).grid.children[0])
    type_text(game, "b")
    assert top(game) is None
    type_text(game, "bcobblestone")
    assert top(game).names[0] == "cobblestone"
    type_text(game, "4marble")
    assert top(game).names[0] == "marble" and game.world.get(game.player, Hotbar).slots[3] == "cobblestone"
    keys(game, "escape", "b")
    click(game, top(game).field)
    type_text(game, "brick")
    assert top(game).field.value == "brick"
    keys(game, "escape", "b", "shift+b")
    assert top(game) is not None


@pytest.mark.parametrize(("key", "title"), [("i", "I"), ("f6", "F6")])
def test_the_key_that_closes_it_follows_its_binding(game, key, title):
    game.world.resource(Input).rebind("palette", key)
    keys(game, key)
    assert f"{title}: close" in game.screen_text()
    type_text(game, "bed")
    keys(game, "down", "enter", key, key)
    assert top(game) is None


def test_tabs_share_out_the_blocks_and_a_search_spans_them(new_game):
    game = new_game(size=(640, 360))
    keys(game, "b")
    everything, listed = top(game).names, []
    assert tabs(game) == ["All", "Wood", "Stone", "Colours", "Glass", "Furniture", "Nature"]
    for tab in tabs(game)[1:]:
        click(game, tab)
        listed += top(game).names
    assert listed == everything and sorted(listed) == sorted(set(game.world.resource(Blocks)) - {"air"})
    type_text(game, "oak door")
    assert top(game).names == ["oak_door", "oak_trapdoor", "dark_oak_door", "dark_oak_trapdoor"]
    keys(game, "ctrl+a", "backspace")
    assert top(game).names[0] == "grass"
    keys(game, "escape", "b")
    assert top(game).names[0] == "grass"


@pytest.mark.parametrize(
    ("forward", "back"),
    [("pagedown", "pageup"), ("ctrl+tab", "ctrl+shift+tab"), ("pad_right_trigger", "pad_left_trigger")],
)
def test_keys_and_triggers_go_round_the_tabs(game, forward, back):
    keys(game, "b", forward, forward)
    assert top(game).names[0] == "stone"
    keys(game, back, back, back)
    assert top(game).names == ["gems:ruby", "gems:ruby_2"] and "Gems" in tabs(game)


def test_families_lie_together(game):
    keys(game, "b")
    listed = " ".join(top(game).names)
    for run in (
        "oak_log stripped_oak_log oak_planks oak_slab oak_stairs oak_fence oak_gate oak_door oak_trapdoor birch_log",
        "cherry_log stripped_cherry_log cherry_planks cherry_slab",
        "roof_tiles roof_slab roof_stairs roof_wall",
        "brown_glass red_glass orange_glass yellow_glass",
        "pink_wool white_carpet",
    ):
        assert run in listed


def test_a_plugins_block_goes_under_its_category_and_may_take_a_built_in_name(game):
    def mod(app):
        app.resource(Blocks).add("teak", "brown", category="wood")
        app.resource(Blocks).add("chest", "brown", category="Machines")

    game._run.app.add_plugin(mod, "mod")
    keys(game, "b", "pagedown")
    assert top(game).names[-1] == "mod:teak"
    keys(game, "pageup", "pageup")
    assert top(game).names == ["mod:chest"] and "Machines" in tabs(game)
    type_text(game, "chest")
    assert top(game).names == ["ecsworld:chest", "mod:chest", "old_chest"]
    keys(game, "ctrl+a", "backspace")
    game._run.app.remove_plugin("mod")
    assert "chest" in top(game).names and "Machines" not in tabs(game)


@pytest.mark.parametrize("size", [(280, 160), (400, 300), (1280, 720)])
def test_every_tab_can_be_reached_and_all_fits_in_the_window(new_game, size):
    def many(app):
        for number in range(12):
            app.resource(Blocks).add(f"thing_{number}", "red", category=f"{number} of a dozen long categories")

    game = new_game(size=size, plugins=[many])
    keys(game, "b")
    page, seen = top(game), set()
    for _ in range(19):
        click(game, ">")
        seen.add(tuple(top(game).names))
        for part in (page.field, page.tabs.children[-1], page.grid.children[0], page.slots.children[-1]):
            assert page.root.box.contains(part.box.right - 1, part.box.bottom - 1)
    assert len(seen) == 19 and page.root.box.bottom <= page.size[1]


def test_in_a_window_the_icons_are_made_over_a_few_frames(game):
    def filled_tiles():
        pixels = frame(game)
        boxes = [tile.box for tile in top(game).grid.children[:30]]
        return sum(
            pixels[box.y + 4 : box.bottom - 4, box.x + 4 : box.right - 4].std(axis=(0, 1)).max() > 5 for box in boxes
        )

    game.world.resource(Time).lockstep = False
    keys(game, "b")
    assert 0 < filled_tiles() < 30
    game.tick(6)
    assert filled_tiles() == 30
