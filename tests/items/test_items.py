from random import Random

import numpy as np
import pytest

from ecsworld import Blocks, Damage, EcsworldError, Items, Props, Recipes, Stack, Tool
from ecsworld.components import Health, Inventory, Loot, Transform
from ecsworld.core.app import App


def mod(app):
    app.resource(Blocks).add("ebony_planks", "black", sound="wood", groups=["planks"])
    app.resource(Blocks).add("chest", "brown")
    app.resource(Items).add("ruby", np.full((16, 16, 3), 200), max_stack=8)


def bag_of(game):
    return game.world.get(game.player, Inventory)


def test_every_block_is_an_item_in_its_groups(new_game):
    game = new_game(plugins=[mod])
    items, blocks = game.world.resource(Items), game.world.resource(Blocks)
    assert set(blocks) - set(items) == {"air"}
    assert (items["oak_planks"].title, items["oak_planks"].block) == ("Oak planks", "oak_planks")
    assert {"oak_planks", "mod:ebony_planks"} <= set(items.in_group("#planks"))
    assert blocks["ebony_planks"].groups == {"planks", "wood", "fuel"}
    assert (blocks["grass"].groups, blocks["water"].groups) == ({"soil"}, set())
    assert "color_ff0000" in items and "air" not in items and "#planks" not in items


def test_what_a_plugin_says_of_a_block_goes_with_it(game):
    blocks = game.world.resource(Blocks)
    before = blocks["marble"]
    with_app(game).add_plugin(lambda app: blocks.extend("marble", groups="pale", hardness=9, drops="sand"), "pale")
    assert (blocks["marble"].groups - before.groups, blocks["marble"].hardness) == ({"pale"}, 9)
    assert (blocks["marble"].drops, game.world.resource(Items).in_group("#pale")) == ({"sand": 1}, ("marble",))
    with_app(game).remove_plugin("pale")
    assert (blocks["marble"], game.world.resource(Items).in_group("#pale")) == (before, ())


def with_app(game) -> App:
    return game._run.app


def test_a_stack_stays_the_same_item_while_plugins_come_and_go(new_game, tmp_path):
    with new_game(world=tmp_path / "w.world") as game:
        bag_of(game).add("chest", 2)
    with new_game(world=tmp_path / "w.world", plugins=[mod]) as game:
        bag_of(game).add("chest", 3)
        bag_of(game).add("ruby", 9)
        expected = [Stack("ecsworld:chest", 2), Stack("mod:chest", 3), Stack("mod:ruby", 8), Stack("mod:ruby", 1)]
        assert bag_of(game).slots[:4] == expected
    with new_game(world=tmp_path / "w.world") as game:
        assert bag_of(game).slots[:4] == [Stack("chest", 2), *expected[1:]]
        assert bag_of(game).count("mod:ruby") == 9
        assert game.world.resource(Items).of(expected[2]).title == "Ruby (missing)"
        with_app(game).add_plugin(mod, "mod")
        game.tick()
        assert bag_of(game).slots[:4] == expected


def test_a_scene_gives_an_inventory(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text(
        '[[entities]]\nname = "box"\nposition = [0, 64, 3]\n'
        'components.Inventory = { size = 2, slots = [{ item = "ruby", count = 3 }] }\n'
        "components.Loot = { items = { ruby = [1, 2], sand = 0.5 } }\ncomponents.Health = { points = 4 }\n"
    )
    game = new_game(scene=scene, plugins=[mod])
    assert game.world.get(game.world.resource(Props).find("box"), Inventory).slots == [Stack("mod:ruby", 3), None]


def test_loot_has_counts_chances_and_ranges(game):
    items, random = game.world.resource(Items), Random(1)
    rolls = [items.roll({"sand": 2, "clay": 0.25, "dirt": (0, 2)}, random) for _ in range(400)]
    counts = {
        name: [sum(it.count for it in roll if it.item == name) for roll in rolls] for name in ("sand", "clay", "dirt")
    }
    assert (set(counts["sand"]), set(counts["clay"]), set(counts["dirt"])) == ({2}, {0, 1}, {0, 1, 2})
    assert 70 < sum(counts["clay"]) < 130


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "two words"}, "letters, digits"),
        ({"icon": None}, "no icon file .*thing.png"),
        ({"icon": "aple"}, "Did you mean 'apple'"),
        ({"tool": Tool(), "max_stack": 2}, "does not stack"),
        ({"block": "stoen"}, "Did you mean 'stone'"),
        ({"groups": ["a b"]}, "group's name"),
        ({"food": float("nan")}, "finite"),
    ],
)
def test_a_bad_item_is_refused_whole(game, options, message):
    items = game.world.resource(Items)
    with pytest.raises(EcsworldError, match=message):
        items.add(**{"name": "thing", "icon": "red"} | options)
    assert "thing" not in items


def test_a_misspelt_drop_is_reported(new_game, caplog):
    new_game(plugins=[lambda app: app.resource(Blocks).add("seam", "gray", drops="diamnod")])
    assert "seam': There is no item called 'diamnod'. Did you mean 'diamond'?" in caplog.text


def test_other_misspelt_names_are_reported_but_not_a_group_that_another_plugin_may_fill(new_game, caplog):
    def sloppy(app):
        app.resource(Items).add("drill", "gray", tool=Tool({"#rocks": 9}))
        app.resource(Recipes).add("drill", {"#plank": 1, "#gems": 1}, station="workbensh")
        app.resource(Recipes).add("drill", ["#logs"], station="lathe")
        app.resource(Blocks).add("lathe", "gray")
        app.world.spawn(Inventory(slots=[Stack("aple"), Stack("absent:pear")]))

    world = new_game(plugins=[sloppy]).world
    world.emit(Damage(world.spawn(Transform(), Health(1), Loot("stik")), 1))
    hints = [message.partition("Did you mean ")[2] for message in caplog.messages]
    assert hints == ["'#rock'?", "'#planks'?", "'workbench'?", "'apple'?", "'stick'?"]


def test_a_group_brings_the_groups_and_the_sound_that_go_with_it(game):
    blocks, items = game.world.resource(Blocks), game.world.resource(Items)
    for kind in ("log", "planks", "leaves", "sapling"):
        oak = blocks[f"oak_{kind}"]
        own = blocks[blocks.add(f"willow_{kind}", "tan", groups=oak.groups - {"wood", "plants", "fuel"})]
        assert (own.groups, own.sound) == (oak.groups, oak.sound)
    assert blocks[blocks.add("fossil_log", "gray", groups=["logs", "rock"])].groups == {"logs", "rock"}
    assert items[items.add("drill", "gray", tool=Tool())].groups == {"tools"}


def test_check_warns_of_a_scenes_misspelt_items_and_creatures(ecsworld, tmp_path):
    (tmp_path / "scene.toml").write_text(
        '[[entities]]\ncomponents.DroppedItem.stack = { item = "torh" }\ncomponents.Creature = { name = "shep" }\n'
    )
    errors = ecsworld("check", "scene.toml").err
    assert "scene.toml:2: warning" in errors and "Did you mean 'torch'?" in errors and "'sheep'?" in errors
