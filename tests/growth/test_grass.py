"""Grass spreads and dies, but only where something has been edited."""

from growth_steps import command, found, is_idle, redo, undo, wait

from ecsworld import Region
from ecsworld.growth.pending import PendingGrowth, SavedGrowth
from ecsworld.growth.watcher import GrowthWatcher


def bare(game):
    return found(game, "dirt", (-16, 63, -16), (16, 63, 16))


def test_grass_spreads_inwards_and_across_chunks(game):
    game.voxels.fill((-2, 63, -2), (2, 63, 2), "dirt")
    wait(game, 20)
    assert len(bare(game)) == 25
    wait(game, 60)
    assert (0, 63, 0) not in found(game, "grass") and len(bare(game)) <= 9
    wait(game, 160)
    assert not bare(game) and is_idle(game)


def test_dirt_that_is_dug_bare_grasses_over_unless_it_is_dark_or_under_water(game):
    for x in (3, 6, 9):
        game.voxels.set((x, 63, 3), "air")
    game.voxels.set((6, 64, 3), "stone")
    game.voxels.set((9, 63, 3), "water")
    wait(game, 90)
    assert [game.voxels.get((x, 62, 3)) for x in (3, 6, 9)] == ["grass", "dirt", "dirt"]


def test_grass_dies_only_under_an_opaque_block(game):
    for x, block in enumerate(("stone", "glass", "oak_leaves", "torch")):
        game.voxels.set((x, 64, 3), block)
    wait(game, 90)
    assert bare(game) == {(0, 63, 3)}
    game.voxels.set((0, 64, 3), "air")
    wait(game, 90)
    assert not bare(game)


def test_dirt_with_no_grass_beside_it_costs_nothing_until_some_comes(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    game.voxels.fill((2, 70, 2), (5, 70, 2), "dirt")
    wait(game, 10)
    assert is_idle(game)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    game.voxels.set((1, 70, 2), "grass")
    wait(game, 320)
    assert game.voxels.get((5, 70, 2)) == "grass"


def test_a_scenes_blocks_and_old_builds_stay(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text('[[blocks]]\nfrom = [2, 63, 2]\nto = [4, 63, 2]\nblock = "dirt"\n')
    game = new_game(scene=scene)
    with game.world.resource(GrowthWatcher).ignoring():
        game.voxels.fill((2, 63, 5), (8, 63, 5), "dirt")
    game.voxels.set((1, 63, 2), "grass")
    game.voxels.set((3, 64, 2), "stone")
    game.voxels.set((3, 64, 2), "air")
    game.voxels.set((1, 63, 5), "dirt")
    game.voxels.set((4, 64, 5), "torch")
    wait(game, 300)
    assert bare(game) == {(x, 63, 2) for x in (2, 3, 4)} | {(x, 63, 5) for x in range(2, 9)}


def test_large_edits_start_nothing(game):
    game.voxels.fill((-40, 63, -40), (40, 63, 40), "dirt")
    game.voxels.write((-20, 64, 2), Region((40, 4, 40), "grass"))
    command(game, "/fill -40 80 -40 40 80 40 dirt")
    command(game, "/fill -100 90 -100 100 90 100 dirt")
    wait(game, 0)
    game.world.resource(PendingGrowth).pack()
    assert is_idle(game) and game.world.resource(SavedGrowth) == SavedGrowth()


def test_undo_and_redo_work_after_grass_has_spread(game):
    for x in (2, 3):
        command(game, f"/fill {x} 64 3 {x} 64 3 dirt")
    wait(game, 90)
    assert game.voxels.get((2, 64, 3)) == game.voxels.get((3, 64, 3)) == "grass"
    command(game, "/fill 2 64 3 2 64 3 air")
    for action in (undo, undo, undo, redo, redo, redo, undo, undo, undo):
        assert "changed" not in action(game)
        wait(game, 90)
    assert not bare(game) and not found(game, ("dirt", "grass"), (0, 64, 0), (5, 66, 5))
