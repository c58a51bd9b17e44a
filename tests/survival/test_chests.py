import pytest
from survival_steps import bag, dig, everything, lying, run, tally, tap, use

from ecsworld import BlockAboutToBeUsed, BlockEntities, Blocks, EcsworldError, Recipes, Sounds, Stack
from ecsworld.components import Inventory

CELL, FACE = (0, 64, -3), (0.5, 64.5, -2.1)
THINGS = {"apple": 5, "iron_pickaxe": 1}


def filled_chest(game):
    game.voxels.set(CELL, "chest")
    slots = [Stack(item, count) for item, count in THINGS.items()]
    return game.world.resource(BlockEntities).at(CELL, Inventory(27, slots=slots))


def contents(game, cell=CELL):
    return tally(game.world.get(game.world.resource(BlockEntities).find(cell), Inventory).slots)


def test_a_chest_opens_and_keeps_its_things_in_a_save(new_game, tmp_path):
    with new_game(mode="survival", world=tmp_path / "w.world") as game:
        filled_chest(game)
    game = new_game(world=tmp_path / "w.world", size=(640, 360))
    use(game, FACE)
    game.click("Take all")
    assert tally(bag(game).slots) == everything(game) == THINGS


def test_a_plugin_can_lock_one(new_game):
    game = new_game(mode="survival", plugins=[lambda app: app.on(BlockAboutToBeUsed, BlockAboutToBeUsed.cancel)])
    filled_chest(game)
    use(game, FACE)
    assert game.screen_text() == ""


@pytest.mark.parametrize("how", ["dug", "overwritten", "replaced by its like"])
def test_a_chest_that_goes_spills(game, how):
    filled_chest(game)
    if how == "dug":
        dig(game, CELL)
    else:
        game.voxels.set(CELL, "air")
        game.voxels.set(CELL, "stone" if how == "overwritten" else "chest")
    game.tick()
    assert everything(game) == lying(game) == THINGS | ({"chest": 1} if how == "dug" else {})


def test_giving_a_chest_a_larger_inventory_spills_nothing(game):
    chest = filled_chest(game)
    game.world.add(chest, Inventory(54, slots=game.world.get(chest, Inventory).slots))
    game.tick()
    assert everything(game) == contents(game) == THINGS


def test_the_builders_tools_neither_lose_nor_double_what_is_in_one(new_game):
    game = new_game()
    filled_chest(game)
    run(game, "/select 0 64 -3 0 64 -3")
    for line in ("/move 2 north", "/undo", "/redo", "/undo", "/set air", "/undo", "/redo", "/undo"):
        run(game, line)
        game.tick(2)
        assert everything(game) == THINGS, line


def test_an_old_chest_is_filled_once_whether_opened_or_broken(new_game):
    opened, broken = new_game(mode="survival"), new_game(mode="survival")
    for game in (opened, broken):
        game.voxels.set(CELL, "old_chest[loot=dungeon]")
    for _ in range(2):
        use(opened, FACE)
        tap(opened, "escape")
    assert (loot := contents(opened))["iron_ingot"] >= 2
    for game in (opened, broken):
        dig(game, CELL)
        assert everything(game) == loot | {"chest": 1}


def test_in_creative_only_one_that_holds_something_opens(new_game):
    game = new_game(size=(640, 360))
    filled_chest(game)
    use(game, FACE)
    game.click("Take all")
    tap(game, "escape")
    use(game, FACE)
    assert (tally(bag(game).slots), game.screen_text()) == (THINGS, "")


def test_a_pasted_one_keeps_its_things_through_undo_and_redo(new_game):
    game = new_game()
    filled_chest(game)
    for line in ("/select 0 64 -3 0 64 -3", "/cut", "/paste", "/undo", "/undo", "/redo", "/redo"):
        run(game, line)
        game.tick(2)
    assert (everything(game), lying(game)) == (THINGS, {})


def test_one_that_the_scene_takes_away_spills(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text('[[blocks]]\nblock = "chest"\nfrom = [0, 64, -3]\nto = [0, 64, -3]\n')
    with new_game(mode="survival", scene=scene, world=tmp_path / "w.world") as game:
        game.world.resource(BlockEntities).at(CELL, Inventory(slots=[Stack("apple", 5)]))
        game.tick(61)
        assert lying(game) == {}
    scene.write_text("")
    game = new_game(scene=scene, world=tmp_path / "w.world")
    game.tick(61)
    assert everything(game) == lying(game) == {"apple": 5}


def test_a_chest_is_heard_to_open_and_close(game):
    game.voxels.set(CELL, "chest")
    use(game, FACE)
    tap(game, "e")
    heard = [sound.name for sound in game.world.resource(Sounds).played]
    assert [name for name in heard if "chest" in name] == ["chest_open", "chest_close"]


def test_a_plugins_chest_and_station_open_by_their_groups(new_game):
    def smithy(app):
        app.resource(Blocks).add("crate", "tan", groups="chests")
        app.resource(Blocks).add("anvil", "gray", groups="stations")
        app.resource(Recipes).add("chain", ["stick"], station="anvil")

    game = new_game(mode="survival", plugins=[smithy], size=(640, 360))
    bag(game).add("stick")
    game.voxels.set(CELL, "crate")
    use(game, FACE)
    assert game.screen_text().startswith("Crate")
    tap(game, "escape")
    game.voxels.set(CELL, "anvil")
    use(game, FACE)
    game.type("chain")
    with pytest.raises(EcsworldError, match="in them: 'chain', 'Chain', 'Chain'"):
        game.click("chai")
    game.click("Chain")
    assert tally(bag(game).slots) == {"chain": 1}
