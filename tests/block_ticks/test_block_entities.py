"""The entity that holds a block's data."""

import pytest
from manual import saved, snippet
from support import tap

from ecsworld import BlockEntities, Commands, EcsworldError, Region
from ecsworld.components import AtBlock, Light, Name, Parent, Transform

CELL = (0, 64, -3)


@pytest.fixture
def entities(game):
    game.voxels.set(CELL, "oak_log")
    return game.world.resource(BlockEntities)


def test_a_block_has_one_entity_which_keeps_the_components_that_it_has(game, entities):
    assert entities.find(CELL) is None
    entity = entities.at((0.7, 64.2, -2.1), Name("first"))
    assert entities.at(CELL, Name("second"), Light()) == entities.find(CELL) == entity
    assert game.world.get(entity, Name).value == "first" and game.world.try_get(entity, Light)
    assert game.world.get(entity, AtBlock) == AtBlock(CELL, "oak_log")
    assert tuple(game.world.get(entity, Transform).position) == (0.5, 64, -2.5)
    with pytest.raises(EcsworldError, match=r"no block at \(0, 65, -3\).*find"):
        entities.at((0, 65, -3))


def test_it_goes_with_its_children_whatever_takes_the_block(game, entities):
    voxels, commands = game.voxels, game.world.resource(Commands)
    for remove in (
        lambda: commands.run("/undo"),
        lambda: voxels.set(CELL, "stone"),
        lambda: voxels.fill((-20, 64, -3), CELL, "air"),
        lambda: voxels.write(CELL, Region((2, 2, 2), "glass")),
    ):
        commands.run("/fill 0 64 -3 0 64 -3 bricks")
        entity = entities.at(CELL)
        child = game.world.spawn(Parent(entity))
        remove()
        game.tick()
        assert not game.world.alive(entity) and not game.world.alive(child) and entities.find(CELL) is None


def test_it_outlasts_a_change_of_state_and_a_fill_that_spares_it(game, entities):
    entity = entities.at(CELL)
    game.voxels.set(CELL, "oak_log[axis=x]")
    game.world.resource(Commands).run("/fill -2 64 -5 2 66 -2 glass air")
    game.tick()
    assert entities.find(CELL) == entity


def test_a_block_that_replaces_another_within_a_tick_gets_its_own(game, entities):
    old = entities.at(CELL, Name("log"))
    game.voxels.set(CELL, "stone")
    new = entities.at(CELL)
    game.tick()
    assert not game.world.alive(old) and entities.find(CELL) == new and game.world.try_get(new, Name) is None


def test_the_manuals_chest_keeps_what_it_is_given_through_saves_and_the_plugins_absence(new_game, tmp_path):
    plugin, path = saved(tmp_path / "chests.py", snippet("blocks.md", "class Chest")), tmp_path / "a.world"
    game = new_game(plugins=[plugin], world=path)
    game.voxels.set(CELL, "chest")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -2.5))
    tap(game, "mouse_right")
    assert game.hud_text() == "It holds oak_planks."
    game.close()

    game = new_game(world=path)
    game.voxels.fill((0, 65, -3), (0, 66, -3), "glass")
    game.tick()
    game.close()

    game = new_game(plugins=[plugin], world=path)
    tap(game, "mouse_left")
    assert game.hud_text() == f"Out fell oak_planks, at {CELL}."
    assert game.world.query(AtBlock) == []


def test_a_block_that_is_removed_and_put_back_within_a_tick_is_a_new_one(game, entities):
    for ask_at_once in (True, False):
        old = entities.at(CELL, Name("old"))
        game.voxels.set(CELL, "air")
        game.voxels.set(CELL, "oak_log")
        new = entities.at(CELL) if ask_at_once else None
        game.tick()
        assert not game.world.alive(old) and entities.find(CELL) == new


def test_one_whose_block_goes_after_the_last_tick_is_not_saved(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    for cell in ((0, 63, 0), (1, 63, 0)):
        game.world.resource(BlockEntities).at(cell)
    game.voxels.set((0, 63, 0), "air")
    game.close()
    assert [at.position for _, (at,) in new_game(world=tmp_path / "a.world").world.query(AtBlock)] == [(1, 63, 0)]


def test_a_hook_knows_where_a_blasted_block_was_even_after_a_reload(new_game, tmp_path):
    text = snippet("blocks.md", "class Chest")
    plugin = saved(tmp_path / "chests.py", text)
    game = new_game(plugins=[plugin])
    game.voxels.set(CELL, "chest")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -2.5))
    tap(game, "mouse_right")
    saved(plugin, text.replace("Out fell", "Out flew"))
    game.tick(40)
    assert "Out f" not in game.hud_text()
    game.voxels.write(CELL, Region((2, 2, 2), "air"))
    game.tick()
    assert f"Out flew oak_planks, at {CELL}." in game.hud_text()
