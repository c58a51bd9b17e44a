"""Moving stacks among Slots by mouse, keyboard and gamepad, and that no item is lost or doubled."""

from collections import Counter
from random import Random

import pytest
from manual import saved, snippet
from menu_steps import keys, top

from ecsworld import EcsworldError, Hud, Input, Items, Screens, Stack, Tool
from ecsworld.components import Inventory
from ecsworld.core.input import Devices
from ecsworld.widgets import Button, Column, Image, Slots, Text, TextField

OUTSIDE = (2, 2)


def add_items(app):
    items = app.resource(Items)
    items.add("pearl", "#ff0000", max_stack=16)
    items.add("pick", "#0000ff", tool=Tool(uses=10))


class Table:
    """A chest's nine slots, over a player's bag and hotbar."""

    def __init__(self, game):
        self.game, self.world, self.thrown = game, game.world, []
        self.entity = self.world.spawn(Inventory(9))
        self.chest, self.own = self.world.get(self.entity, Inventory), self.world.get(game.player, Inventory)

    def open(self, chest=True, **options):
        parts = [Slots(self.chest, key="chest")] if chest else []
        parts += [Slots(lambda _: self.own, part, on_throw=self.throw) for part in (range(9, 18), range(9))]
        self.world.resource(Screens).open(Column(parts, Button("Nothing", lambda _: None)), **options)

    def throw(self, world, stack):
        self.thrown.append(stack)

    def at(self, slot, chord):
        self.game.point(*(self.game.locate(slot) if isinstance(slot, str) else slot))
        keys(self.game, chord)

    def start_drag(self, source, target):
        start, end = (self.game.locate(each) if isinstance(each, str) else each for each in (source, target))
        self.game.point(*start)
        self.game.press("mouse_left")
        self.game.point(*end)
        self.game.tick()

    def drag(self, source, target):
        self.start_drag(source, target)
        self.game.release("mouse_left")
        self.game.tick()


@pytest.fixture
def table(new_game):
    return Table(new_game(terrain="void", size=(320, 180), plugins=[add_items]))


def held(inventory):
    return {number: (it.item.rpartition(":")[2], it.count) for number, it in enumerate(inventory.slots) if it}


def test_the_mouse_moves_merges_swaps_and_splits(table):
    game, chest, own = table.game, table.chest, table.own
    chest.slots[:3] = Stack("stone", 41), Stack("stone", 40), Stack("pearl", 5)
    table.open()
    assert game.screen_text().startswith("Stone x41\nStone x40\nPearl x5\n")
    table.drag("Pearl", "slot 0")
    assert held(own) == {0: ("pearl", 5)}
    game.click("chest 0")
    game.click("chest 1")
    assert held(chest) == {0: ("stone", 17), 1: ("stone", 64)}
    game.click("Pearl")  # With the 17 that did not fit.
    assert held(own) == {0: ("stone", 17)} and held(chest)[0] == ("pearl", 5)
    table.at("slot 0", "mouse_right")
    table.at("slot 1", "mouse_right")
    game.click("Pearl")  # A part cannot swap.
    game.click("slot 2")
    assert held(own) == {0: ("stone", 8), 1: ("stone", 1), 2: ("stone", 8)}


def test_shift_click_sends_across_and_digits_swap_with_the_hotbar(table):
    chest, own = table.chest, table.own
    chest.slots[:2], own.slots[10] = (Stack("pearl", 12), Stack("dirt", 3)), Stack("pearl", 10)
    table.open()
    table.at("chest 0", "shift+mouse_left")
    assert held(own) == {0: ("pearl", 6), 10: ("pearl", 16)}
    table.at("Dirt", "1")
    assert held(chest) == {1: ("pearl", 6)} and held(own)[0] == ("dirt", 3)
    keys(table.game, "escape")
    table.open(chest=False)
    table.at("Dirt", "shift+mouse_left")
    table.at("Pearl", "shift+mouse_left")
    assert held(own) == {0: ("pearl", 16), 9: ("dirt", 3)}


@pytest.mark.parametrize(
    ("prefix", "move", "split", "send", "throw", "hint"),
    [
        ("", "enter", "ctrl+enter", "shift+enter", "delete", "Shift+Enter: Send"),
        ("pad_", "pad_a", "pad_x", "pad_y", "pad_right_stick", "Y: Send"),
    ],
)
def test_the_keys_and_a_gamepad_do_it_all(table, prefix, move, split, send, throw, hint):
    game, right, down = table.game, prefix + "right", prefix + "down"
    table.chest.slots[0] = Stack("stone", 9)
    table.world.resource(Input).add_action("stash", "pad_y")
    table.open(close_on="stash")
    assert "Shift-click: Send" in game.screen_text()
    keys(game, split, right, split, down, move)
    assert held(table.chest) == {0: ("stone", 4), 1: ("stone", 1)} and held(table.own) == {10: ("stone", 4)}
    assert hint in game.screen_text()
    keys(game, split, throw, send)
    assert held(table.chest) == {0: ("stone", 6), 1: ("stone", 1)} and table.thrown == [Stack("stone", 2)]
    keys(game, "pad_right_shoulder" if prefix else "tab")
    assert top(game).focus.index == 0 and top(game).focus.grid.shown is table.own


def test_b_lets_go_before_it_closes(table):
    table.chest.slots[0] = Stack("stone", 9)
    table.open()
    keys(table.game, "pad_a", "pad_b", "pad_right", "pad_a")
    assert held(table.chest) == {0: ("stone", 9)} and table.game.screen_text()
    keys(table.game, "pad_b")
    assert not table.game.screen_text()


def test_only_slots_with_a_callback_throw_and_only_outside(table):
    table.chest.slots[0], table.own.slots[0] = Stack("stone", 9), Stack("dirt", 5)
    table.open()
    table.drag("Stone", OUTSIDE)
    table.drag("Dirt", "Nothing")
    assert table.thrown == [] and held(table.chest) == {0: ("stone", 9)}
    table.game.click("Dirt")
    table.at(OUTSIDE, "mouse_right")
    table.at(OUTSIDE, "mouse_left")
    assert table.thrown == [Stack("dirt"), Stack("dirt", 4)] and not held(table.own)


def test_what_a_failing_callback_was_given_is_put_back(table):
    table.own.slots[0], table.thrown = Stack("dirt", 5), None
    table.open()
    with pytest.raises(AttributeError):
        table.drag("Dirt", OUTSIDE)
    assert held(table.own) == {0: ("dirt", 5)}


def lose_focus(table):
    table.world.resource(Devices).lost_focus = True


def cover(table):
    table.world.resource(Screens).open(Text("Over it"))
    table.world.resource(Screens).close()


@pytest.mark.parametrize("interrupt", [lose_focus, cover, lambda table: table.game.press("escape")])
def test_a_drag_that_is_interrupted_outside_throws_nothing(table, interrupt):
    table.own.slots[0] = Stack("dirt", 5)
    table.open()
    table.start_drag("Dirt", OUTSIDE)
    interrupt(table)
    table.game.tick()
    table.game.release("mouse_left")
    table.game.tick()
    assert held(table.own) == {0: ("dirt", 5)} and not table.thrown


def test_the_drop_heeds_what_the_game_did_meanwhile(table):
    table.chest.slots[:2] = Stack("stone", 9), Stack("dirt", 9)
    table.open()
    table.game.click("Stone")
    table.chest.take("stone", 7)
    table.game.click("slot 0")
    table.game.click("Dirt")
    table.world.despawn(table.entity)
    table.game.click("slot 1")
    assert held(table.own) == {0: ("stone", 2)} and "Dirt" not in table.game.screen_text()


def test_a_missing_plugins_stack_moves_whole_and_a_tool_keeps_its_wear(table):
    table.chest.slots[:2] = Stack("gone:ruby", 30), Stack("pick", wear=4)
    table.open()
    table.drag("Ruby (missing)", "slot 3")
    table.at("Pick", "shift+mouse_left")
    assert table.own.slots[3] == Stack("gone:ruby", 30) and table.own.slots[0].wear == 4
    table.game.point(*table.game.locate("Pick"))
    table.game.tick()
    assert top(table.game).hover.tooltip == "Pick\n6 of 10 uses left"


def total(*stacks):
    found = Counter()
    for stack in (stack for each in stacks for stack in each if stack is not None):
        found[stack.item.rpartition(":")[2], stack.wear] += stack.count
    return found


@pytest.mark.parametrize("seed", range(2))
def test_no_walk_of_inputs_loses_or_doubles_an_item(table, seed):
    game, world, random, own = table.game, table.world, Random(seed), table.own
    screens, spare, moves = world.resource(Screens), Inventory(9), 0
    kinds = [Stack("stone", 50), Stack("pearl", 9), Stack("pick", wear=3), Stack("pick"), Stack("gone:ruby", 7)]
    chords = ["mouse_left", "mouse_right", "shift+mouse_left", "enter", "ctrl+enter", "shift+enter", "delete", "tab"]
    chords += ["2", "9", "left", "right", "up", "down", "pad_a", "pad_x", "pad_y", "pad_b", "pad_right_stick"]
    expected = Counter()
    for _ in range(500):
        if screens.top is None:
            # Made anew in every frame, and showing some slots twice.
            again = Column(lambda _: Slots(table.chest, on_throw=table.throw))
            screens.open(Column(again, Slots(spare), Slots(lambda _: own, range(18)), Slots(table.chest)))
        roll, inventory = random.random(), random.choice([table.chest, own, spare])
        if roll < 0.12:
            number, stack = random.randrange(9), random.choice([*kinds, None])
            expected.subtract(total([inventory.slots[number]]))
            expected.update(total([stack]))
            inventory.slots[number] = stack
        elif roll < 0.14:
            # Its stacks are dropped, and it is not emptied.
            table.thrown += filter(None, table.chest.slots)
            world.despawn(table.entity)
            table.entity = world.spawn(Inventory(9))
            table.chest = world.get(table.entity, Inventory)
        elif roll < 0.16:
            screens.close()
        elif roll < 0.18:
            expected.subtract(total([Stack("stone", 5)] if inventory.take("stone", 5) else []))
        before = [list(each.slots) for each in (table.chest, own, spare)]
        game.point(random.uniform(25, 295), random.uniform(5, 160))
        if roll > 0.7:
            random.choice([game.press, game.release])("mouse_left")
        keys(game, *random.choices(chords, k=random.randrange(3)))
        moves += before != [each.slots for each in (table.chest, own, spare)]
        assert total(table.chest.slots, own.slots, spare.slots, table.thrown) == +expected
    assert moves > 30 and table.thrown


def area(pixels, channel):
    return (pixels[..., channel].astype(int) - pixels[..., 1] > 100).sum()


def test_items_and_icons_are_drawn_and_the_cursor_carries_its_stack(table):
    game, screens = table.game, table.world.resource(Screens)
    table.world.resource(Hud).hide("hotbar", "help", "hand")
    for source in ("pearl", "heart"):
        screens.open(Image(source, width=32))
        assert area(game.screenshot(hud=True), 0) > 100
        screens.close()
    table.chest.slots[0] = Stack("pearl")
    table.open()
    assert area(game.screenshot(hud=True)[:, 20:], 0) > 30
    table.start_drag("Pearl", (10, 90))
    pixels = game.screenshot(hud=True)
    assert area(pixels[:, :20], 0) > 30 and area(pixels[:, 20:], 0) == 0


def test_a_letter_starts_a_search_afresh_from_anywhere(table):
    field = TextField("old", type_anywhere=True)
    table.world.resource(Screens).open(Column(Slots(table.chest), field))
    table.game.type("new")
    assert field.value == "new"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Slots(7), "shows an Inventory"),
        (lambda: Slots(None, 9), "a range or a list"),
        (lambda: Slots(None, range(10**9)), "up to 1,024"),
        (lambda: Slots(None, [-1]), "index is a whole number"),
        (lambda: Slots(None, columns=0), "columns of Slots"),
        (lambda: Slots(None, on_throw=lambda stack: None), "on_throw"),
    ],
)
def test_mistakes_are_named(make, words):
    with pytest.raises(EcsworldError, match=words):
        make()


def test_the_manuals_stash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "stash.py", snippet("screens.md", "def open_stash"))
    exec(snippet("screens.md", '"stash.py"'), {})
