"""The inventory with its crafting list, a chest's screen, and the HUD."""

import pytest
from menu_steps import keys

from ecsworld import Blocks, GameMode, Hud, Items, Recipes, Screens, Sounds, Stack
from ecsworld.components import Health, Hotbar, Inventory
from ecsworld.components.items import MAX_STACK
from ecsworld.hud.elements import HudElements
from ecsworld.render.message_lines import ABOVE_HOTBAR
from ecsworld.survival.components import FULL_BREATH, Survivor
from ecsworld.survival.screens import crafting
from ecsworld.survival.screens.container import open_container
from ecsworld.survival.screens.inventory import open_inventory
from ecsworld.systems.hud.hud import _help_lines
from ecsworld.widgets import Image, Slots


def smithy(app):
    app.resource(Blocks).add("forge", "#804020")
    app.resource(Items).add("blade", "iron_sword")
    app.resource(Recipes).add("blade", {"#planks": 2, "oak_planks": 2}, station="forge")


@pytest.fixture
def game(new_game):
    game = new_game(mode="survival", size=(320, 180), plugins=[smithy])
    game.tick()
    return game


@pytest.fixture
def own(game):
    return game.world.get(game.player, Inventory)


def listed(game):
    """The lines of the crafting list."""
    return game.screen_text().partition("Type to search recipes\n")[2].splitlines()


def test_typing_searches_a_click_crafts_and_then_e_closes(game, own):
    own.add("birch_planks", 6)
    own.add("stick", 4)
    game.voxels.set((4, 64, 0), "workbench")
    keys(game, "e")
    game.type("wooden pickaxe")
    for made in (1, 2):
        game.click("Wooden pickaxe")
        assert own.count("wooden_pickaxe") == made
    assert "craft" in [sound.name for sound in game.world.resource(Sounds).played]
    game.click("Wooden pickaxe")
    assert "0/3 Any planks" in game.screen_text() and "You lack: Any planks x3, Stick x2." in game.screen_text()
    keys(game, "e")
    assert game.screen_text() == ""


def test_a_station_counts_within_four_blocks_or_if_it_was_used(game, own):
    own.add("oak_planks", 8)
    game.voxels.set((5, 64, 0), "forge")
    open_inventory(game.world, game.player)
    game.type("blade")
    game.click("Blade")
    assert own.count("blade") == 0 and "Forge needed" in game.screen_text()
    game.voxels.set((-4, 64, 4), "forge")
    game.click("Blade")
    assert own.count("blade") == 1
    game.voxels.set((-4, 64, 4), "air")
    keys(game, "escape")
    open_inventory(game.world, game.player, station="forge")
    assert game.screen_text().startswith("Forge") and listed(game)[0] == "Blade"
    game.click("Blade")
    assert own.count("blade") == 2


def test_one_item_is_not_counted_for_two_ingredients(game, own):
    own.add("oak_planks", 3)
    open_inventory(game.world, game.player)
    game.type("blade")
    assert "1/2 Oak planks" in game.screen_text()


def test_what_can_be_made_comes_first_and_stays_under_the_pointer(game, own):
    own.add("spruce_log", 3)
    open_inventory(game.world, game.player)
    assert listed(game)[:2] == ["4", "Spruce planks"]
    game.click("+12")
    keys(game, "mouse_left")
    assert own.count("spruce_planks") == 12 and sum(map(bool, own.slots)) == 1
    assert listed(game)[1] == "Spruce planks" and listed(game)[4] == "Stick"


def test_a_gamepad_opens_it_crafts_and_closes_it(game, own):
    own.add("oak_log")
    keys(game, "pad_y")
    keys(game, *["pad_right_shoulder"] * 3, "pad_a", "pad_b")
    assert own.count("oak_planks") == 4 and game.screen_text() == ""


def test_a_full_bag_says_so(game, own):
    own.slots[:] = [Stack("oak_log", MAX_STACK)] * len(own.slots)
    open_inventory(game.world, game.player)
    game.click("Oak planks")
    assert "Your bag is full" in game.screen_text() and own.count("oak_log") == MAX_STACK * len(own.slots)


def test_recipes_are_worked_out_again_only_when_the_counts_change(game, own, monkeypatch):
    calls, entries_for = [], crafting.entries_for
    monkeypatch.setattr(crafting, "entries_for", lambda *arguments: calls.append(1) or entries_for(*arguments))
    own.add("oak_log", 3)
    open_inventory(game.world, game.player)
    game.click("Oak log x3")
    game.click("slot 20")
    game.tick(20)
    assert own.slots[20] and len(calls) == 1
    own.add("coal")
    game.tick()
    assert len(calls) == 2
    rows = len(listed(game))
    game.click("Show more")
    assert len(listed(game)) > 1.5 * rows


def test_a_thrown_stack_lands_ahead_and_can_be_picked_up(game, own):
    own.slots[0] = Stack("coal", 5)
    open_inventory(game.world, game.player)
    game.click("Coal x5")
    keys(game, "right", "delete")
    game.tick(100)
    assert own.count("coal") == 0
    game.teleport((0.5, 64, -2.5))
    game.tick(40)
    assert own.count("coal") == 5


def test_take_all_leaves_what_does_not_fit(game, own):
    own.slots[:] = [Stack("dirt", MAX_STACK)] * (len(own.slots) - 1) + [Stack("coal", 60)]
    chest = Inventory(slots=[Stack("coal", 10), Stack("apple")])
    open_container(game.world, game.player, game.world.spawn(chest), "Crate")
    game.click("Take all")
    assert (own.count("coal"), chest.count("coal"), chest.count("apple")) == (64, 6, 1)
    assert game.screen_text().startswith("Crate") and "Your bag is full" in game.screen_text()


@pytest.mark.parametrize(
    "end",
    [
        lambda game, chest: game.world.despawn(chest),
        lambda game, chest: game.teleport((9, 64, 0)),
        lambda game, chest: setattr(game.world.get(game.player, Health), "points", 0),
    ],
)
def test_a_chests_screen_closes_itself(game, end):
    open_container(game.world, game.player, chest := game.world.spawn(Inventory()), "Crate")
    game.tick()
    end(game, chest)
    game.screen_text()
    game.tick()
    assert game.world.resource(Screens).top is None


def hud_widgets(game, kind):
    elements = game.world.resource(HudElements).update()
    return [each for element in elements for each in element.root.walk() if isinstance(each, kind)]


def test_the_hud_follows_the_player_and_is_gone_in_creative(game, own):
    world = game.world
    own.slots[2] = Stack("apple", 3)
    world.get(game.player, Hotbar).selected, world.get(game.player, Health).points = 2, 4.2
    world.get(game.player, Survivor).breath = FULL_BREATH / 2
    icons = [each.source.removeprefix("ecsworld:") for each in hud_widgets(game, Image)]
    assert icons == ["heart"] * 2 + ["heart_half"] + ["heart_empty"] * 7 + ["bubble"] * 5
    world.get(game.player, Survivor).breath = FULL_BREATH
    assert "Apple\nApple x3" in game.hud_text() and hud_widgets(game, Slots)[0].selected == 2
    flashes = set()
    for _ in range(8):
        game.tick(20)
        flashes.add(hud_widgets(game, Image)[0].parent.background)
    assert "Apple\n" not in game.hud_text() and len(flashes) > 1
    offered = {does for _, does in _help_lines(world)}
    assert "Inventory, craft" in offered and not offered & {"Fly", "All blocks", "Undo, redo"}
    world.resource(GameMode).name = "creative"
    game.tick()
    assert not hud_widgets(game, Slots) and "Inventory, craft" not in {does for _, does in _help_lines(world)}


def test_messages_do_not_push_the_hud_from_its_place(game):
    game.world.resource(Hud).say("word " * 11)
    game.screenshot(hud=True)
    box = hud_widgets(game, Slots)[0].box
    assert box.x == (320 - box.width) // 2 and box.y > 180 - ABOVE_HOTBAR
