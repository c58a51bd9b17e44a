"""Undo restores all that its step took: a block's data, and whatever the edit set off."""

from dataclasses import dataclass, field

import pytest
from block_steps import come_to_rest, step
from support import tap

from ecsworld import BlockEntities, Blocks, BlockTicks, Commands, Entity, Voxels
from ecsworld.components import Light, Name, Parent, Transform
from ecsworld.core.stash import EntityStash
from ecsworld.history import history

CELL = (0, 64, -2)


@dataclass
class Chest:
    items: list[str] = field(default_factory=list)


@dataclass
class Key:
    chest: Entity


def mod(app):
    def light(world, entity, chest):
        world.spawn(Light(), Transform(), Parent(entity))

    def blast(world, position):
        world.resource(Voxels).fill(
            (position[0] - 2, 63, position[2] - 2), (position[0] + 2, 66, position[2] + 2), "air"
        )

    app.add_component(Chest)
    app.add_component(Key)
    app.on_add(Chest, light)
    app.on_remove(Chest, lambda world, entity, chest: chest.items.clear())
    fuse = {"on_change": lambda world, position: world.resource(BlockTicks).schedule(position, 0.2), "on_tick": blast}
    app.resource(Blocks).add("bomb", "red", **fuse)
    app.resource(Blocks).add("timer", "blue", on_tick=blast)


@pytest.fixture
def game(new_game, tmp_path):
    game = new_game(plugins=[mod], world=tmp_path / "a.world")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -1.5))
    game.tick()
    return game


def run(game, *commands):
    for command in commands:
        answer = game.world.resource(Commands).run(command)
        come_to_rest(game)
        game.tick()
    return answer


def land(game):
    return {(x, y, z): game.voxels.state((x, y, z)) for x in range(-9, 18) for y in (63, 64, 65) for z in range(-9, 18)}


@pytest.mark.parametrize("edit", ["break", "fill -1 64 -3 1 65 -2 glass", "fill 0 64 -4 0 64 -4 bomb"])
def test_a_blocks_entity_comes_back_whole_each_time(game, edit):
    world = game.world
    game.voxels.set(CELL, "bricks")
    chest = world.resource(BlockEntities).at(CELL, Chest(["gold"]))
    world.spawn(Name("label"), Parent(chest))
    world.spawn(Key(chest))
    tap(game, "mouse_left") if edit == "break" else run(game, edit)
    for _ in range(2):
        game.save()
        assert not world.query(Chest) and not world.query(Light)
        run(game, "undo")
        assert world.resource(BlockEntities).find(CELL) == chest and world.get(chest, Chest) == Chest(["gold"])
        assert len(world.children(chest)) == 2, "The label, and one light: the hook makes that."
        run(game, "redo")


def test_what_undo_has_brought_back_is_saved_and_what_it_has_not_is_gone(game, new_game, tmp_path):
    for x in (3, 5):
        game.voxels.set((x, 64, 0), "bricks")
        game.world.spawn(Key(game.world.resource(BlockEntities).at((x, 64, 0), Chest([str(x)]))))
        run(game, f"fill {x} 64 0 {x} 64 0 air")
        game.save()
    run(game, "undo")
    game.close()
    world = new_game(plugins=[mod], world=tmp_path / "a.world").world
    assert [world.try_get(key.chest, Chest) for _, (key,) in world.query(Key)] == [None, Chest(["5"])]
    assert len(world.query(Chest)) == 1


def test_undoing_a_placed_block_keeps_its_data_for_redo(game):
    run(game, "fill 3 64 0 3 64 0 bricks")
    game.world.resource(BlockEntities).at((3, 64, 0), Chest(["gold"]))
    run(game, "undo", "redo")
    assert [chest for _, (chest,) in game.world.query(Chest)] == [Chest(["gold"])]


def test_a_pending_tick_comes_back(game):
    game.voxels.set(CELL, "timer")
    game.world.resource(BlockTicks).schedule(CELL, 60)
    tap(game, "mouse_left")
    game.world.resource(BlockTicks).cancel(CELL)
    tap(game, "z")
    assert game.world.resource(BlockTicks).remaining(CELL) == pytest.approx(60, abs=0.1)


@pytest.mark.parametrize(
    ("before", "edit", "effect"),
    [
        ({(5, 64, 4): "poppy", (4, 64, 7): "poppy"}, "fill 4 64 4 4 64 4 water", "water[level=7]"),
        ({(5, 63, 4): "lava"}, "fill 4 63 4 4 63 4 water", "stone"),
        ({(6, 63, 4): "water", (5, 63, 4): "air"}, "fill 4 63 4 4 63 4 lava", "stone"),
        ({(4, 64, 4): "cactus", (4, 65, 4): "cactus"}, "fill 4 63 4 4 63 4 air", "air"),
        ({(5, 64, 4): "torch"}, "fill 4 64 4 4 64 4 mod:bomb", "air"),
    ],
)
def test_undo_takes_back_what_the_edit_set_off(game, before, edit, effect):
    for cell, block in before.items():
        game.voxels.set(cell, block)
    come_to_rest(game)
    first = land(game)
    run(game, edit)
    second = land(game)
    assert effect in {state for cell, state in second.items() if state != first[cell]}
    assert run(game, "undo") == f"Undid filling with {edit.split()[-1]}." and land(game) == first
    run(game, "redo")
    assert land(game) == second


def test_what_follows_from_two_edits_in_one_tick_is_undone_with_the_later(game):
    first = land(game)
    game.world.resource(Commands).run("fill 3 64 3 7 64 7 sand")
    second = land(game)
    run(game, "fill 4 63 4 4 63 4 air")
    assert run(game, "undo") == "Undid filling with air." and land(game) == second
    run(game, "undo")
    assert land(game) == first


def test_undo_in_the_middle_of_a_flood_ends_it(game):
    game.voxels.set((5, 64, 4), "poppy")
    first = land(game)
    game.world.resource(Commands).run("fill 4 64 4 4 64 4 water")
    step(game, 40)
    assert game.voxels.get((5, 64, 4)) == "water"
    run(game, "undo")
    assert land(game) == first


def test_entities_are_forgotten_with_their_steps(game, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", 3)
    for _ in range(8):
        game.voxels.set((3, 64, 0), "bricks")
        game.world.resource(BlockEntities).at((3, 64, 0), Chest())
        run(game, "fill 3 64 0 3 64 0 air")
    assert len(game.world.resource(EntityStash).by_entity) == 3
