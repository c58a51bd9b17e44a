import pytest
from survival_steps import bag, dig, everything, health, hold, lying, tap, use

from ecsworld import BlockEdit, Blocks, Items, Recipes, Stack, Tool
from ecsworld.survival.tables import rows, table

AHEAD = 0, 64, -2


@pytest.mark.parametrize(
    ("block", "tool", "seconds", "drops"),
    [
        ("dirt", None, 0.6, {"dirt"}),
        ("grass", "stone_shovel", 0.12, {"dirt"}),
        ("oak_log", "wooden_pickaxe", 2.2, {"oak_log"}),
        ("stone", "wooden_pickaxe", 1.5, {"cobblestone"}),
        ("iron_ore", "stone_pickaxe", 1.5, {"raw_iron"}),
        ("diamond_ore", "copper_pickaxe", 2 * 11 / 7, set()),
        ("oak_door", "iron_axe", 2.2 / 9, {"oak_door"}),
    ],
)
def test_digging_takes_time_by_block_and_tool(game, block, tool, seconds, drops):
    game.voxels.set(AHEAD, block)
    if tool:
        hold(game, tool)
    assert dig(game, AHEAD) == pytest.approx(seconds, abs=0.04)
    assert everything(game) == dict.fromkeys(drops | {tool} - {None}, 1)
    assert ("without an iron pickaxe" in game.hud_text()) == (not drops)
    assert tool is None or bag(game).slots[0].wear == 1


def test_a_tool_wears_out(game):
    bag(game).slots[0] = Stack("wooden_shovel", wear=59)
    dig(game, (0, 63, -2))
    assert everything(game) == {"dirt": 1} and "wooden shovel has worn out" in game.hud_text()


def test_what_is_built_comes_back_whole(game):
    hold(game, "oak_slab", 2)
    use(game, (0.5, 64, -1.5))
    use(game, (0.5, 64.5, -1.5))
    hold(game, "torch")
    use(game, (0.5, 65, -1.3))
    assert everything(game) == {} and game.voxels.get((0, 65, -2)) == "torch"
    dig(game, AHEAD, height=0.2)
    assert everything(game) == {"oak_slab": 2, "torch": 1}


def test_a_refused_placing_costs_nothing(new_game):
    game = new_game(mode="survival", plugins=[lambda app: app.on(BlockEdit, BlockEdit.cancel)])
    for item in ("sand", "hoe"):
        hold(game, item)
        use(game, (0.5, 64, -1.5))
    assert bag(game).slots[:2] == [Stack("sand"), Stack("hoe")] and game.voxels.get((0, 63, -2)) == "grass"


def test_throwing_drops_one_or_with_sneak_all(game):
    hold(game, "sand", 5)
    tap(game, "q")
    game.tick(30)
    assert (bag(game).count("sand"), lying(game)) == (4, {"sand": 1})
    game.press("shift")
    tap(game, "q")
    assert lying(game) == {"sand": 5}


def test_a_field_is_tilled_sown_and_reaped(game):
    hold(game, "seeds")
    use(game, (0.5, 64, -1.5))
    assert (game.voxels.get(AHEAD), bag(game).count("seeds")) == ("air", 1)
    hold(game, "hoe")
    use(game, (0.5, 64, -1.5))
    hold(game, "seeds", 0)
    use(game, (0.5, 64, -1.5))
    assert (game.voxels.get(AHEAD), bag(game).count("seeds")) == ("wheat_crop", 0)
    game.voxels.set_properties(AHEAD, age=3)
    dig(game, AHEAD, height=0.2)
    assert everything(game)["wheat"] == 1 and everything(game)["seeds"] >= 1


def test_berries_are_picked_and_heal(game):
    game.voxels.set(AHEAD, "berry_bush[ripe=true]")
    for _ in range(2):
        use(game, (0.5, 64.3, -1.5))
    assert 2 <= (picked := bag(game).count("berries")) <= 3 and game.voxels.properties(AHEAD) == {"ripe": "false"}
    health(game).points = 19
    for _ in range(2):
        use(game, (0, 99, -9))
    assert (health(game).points, bag(game).count("berries")) == (20, picked - 1)


def test_a_bucket_carries_water(game):
    game.voxels.set((0, 63, -2), "water")
    hold(game, "bucket")
    use(game, (0.5, 63.8, -1.5))
    assert (game.voxels.get((0, 63, -2)), everything(game)) == ("air", {"water_bucket": 1})
    use(game, (2.5, 64, 0.5))
    assert (game.voxels.get((2, 64, 0)), everything(game)) == ("water", {"bucket": 1})


def test_unrelated_plugins_work_together_through_groups(new_game):
    def woods(app):
        app.resource(Blocks).add("ebony_planks", "black", sound="wood", groups=["planks"])
        app.resource(Blocks).add("coal", "black")

    def tools(app):
        app.resource(Items).add("saw", "gray", tool=Tool({"#planks": 22}))
        app.resource(Recipes).add("saw", {"#planks": 1})

    game = new_game(mode="survival", plugins=[woods, tools])
    recipes = game.world.resource(Recipes)
    bag(game).add("ebony_planks", 3)
    assert recipes.craft(bag(game), "stick") and recipes.craft(bag(game), "saw")
    hold(game, "saw", 0)
    game.voxels.set(AHEAD, "ebony_planks")
    assert dig(game, AHEAD) < 0.15
    hold(game, "diamond_pickaxe")
    game.voxels.set(AHEAD, "coal_ore")
    dig(game, AHEAD)
    bag(game).add(Stack("ecsworld:coal", everything(game)["ecsworld:coal"]))
    assert recipes.craft(bag(game), "torch")


def test_all_the_content_names_real_items_and_can_be_had(game):
    items, blocks, recipes = (game.world.resource(kind) for kind in (Items, Blocks, Recipes))
    loot = [*table("loot").values(), *(row["drops"] for row in table("digging")["harvests"])]
    loot += [row.get("drops", {}) for row in rows("digging")]
    assert [name for each in loot for name in each if name not in items] == []
    natural = [
        "stone",
        "dirt",
        "sand",
        "gravel",
        "clay",
        "granite",
        "slate",
        "marble",
        "limestone",
        "mushroom",
        "poppy",
        "crystal",
    ]
    natural += [name for name in blocks if name.endswith(("_ore", "_log")) and "stripped" not in name]
    had = {"raw_meat", "ember", "water_bucket", *(name for each in loot for name in each)}
    had |= {drop.removeprefix("ecsworld:") for name in natural for drop in blocks[name].drops or [name]}
    for _ in range(6):
        had |= {it.output for it in recipes if all(had & set(items.names_for(name)) for name in it.ingredients)}
    assert {recipe.output for recipe in recipes} - had == set()
    assert {name for name in items if items[name].block != name} - had == set()


def test_a_worn_tool_stays_itself_when_a_plugin_takes_its_name(new_game, tmp_path):
    with new_game(mode="survival", world=tmp_path / "w.world") as game:
        hold(game, "iron_shovel")
        game.voxels.set(AHEAD, "glass")
        dig(game, AHEAD)
    game = new_game(world=tmp_path / "w.world", plugins=[lambda app: app.resource(Items).add("iron_shovel", "red")])
    assert bag(game).slots[0] == Stack("ecsworld:iron_shovel", wear=1)
