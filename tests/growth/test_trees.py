"""Saplings become trees, and cut trees lose their leaves."""

from random import Random

import pytest
from growth_steps import command, found, is_idle, redo, undo, wait

from ecsworld import Blocks, Drops, Region, Terrains, Vec3
from ecsworld.blocks.events import BlockDislodged
from ecsworld.components import Prop, Transform
from ecsworld.growth.leaves import _reached
from ecsworld.growth.tree_shapes import tree_masks
from ecsworld.growth.tuning import tree_kinds, tuning
from ecsworld.voxel.storage.store import VoxelStore

SPOT = (6, 64, -6)


def plant(game, cell=SPOT, sapling="oak_sapling"):
    game.voxels.set(cell, sapling)
    wait(game, 250)


def cut(game, logs):
    for cell in sorted(logs):
        game.voxels.set(cell, "air")
    wait(game, 11)


def test_each_sapling_becomes_its_tree_and_loses_every_leaf_when_cut(game):
    for sapling, kind in tree_kinds().items():
        game.voxels.set(SPOT, sapling)
        wait(game, 110)
        assert game.voxels.get(SPOT) == sapling
        wait(game, 140)
        assert game.voxels.get(SPOT) == kind.log and len(found(game, kind.leaves)) > 40
        cut(game, found(game, "_log"))
        assert not found(game, "_leaves")
    wait(game, 30)
    assert is_idle(game)


@pytest.mark.parametrize("sapling", tree_kinds())
def test_a_standing_tree_holds_all_of_its_leaves(sapling):
    for seed in range(20):
        logs, leaves = tree_masks(tree_kinds()[sapling], Random(seed))
        assert (_reached(logs, leaves, tuning()["leaves"]["reach"]) == logs | leaves).all()


def test_a_seed_repeats(new_game):
    crowns = []
    for seed in (1, 1, 2):
        plant(game := new_game(seed=seed))
        crowns.append(found(game, "_leaves"))
    assert crowns[0] == crowns[1] != crowns[2]


@pytest.mark.parametrize("obstacle", ["roof", "player", "ground"])
def test_a_sapling_waits(game, obstacle):
    cell, block = {"roof": ((6, 67, -6), "glass"), "player": ((0, 70, 0), "air"), "ground": ((6, 63, -6), "stone")}[
        obstacle
    ]
    game.voxels.set(cell, block)
    game.teleport((6.5, 64, -5.5) if obstacle == "player" else (0.5, 64, 0.5))
    plant(game)
    assert game.voxels.get(SPOT) == "oak_sapling"
    game.voxels.set(cell, "dirt" if obstacle == "ground" else "air")
    game.teleport((0.5, 64, 0.5))
    wait(game, 250 if obstacle == "ground" else 20)
    assert game.voxels.get(SPOT) == "oak_log"


def test_a_sapling_waits_for_a_solid_prop(game):
    sheep = game.world.spawn(Prop("ecsworld:sheep"), Transform((6.5, 67, -5.5)))
    game.tick()
    game.settle()
    plant(game)
    assert game.voxels.get(SPOT) == "oak_sapling"
    game.world.despawn(sheep)
    game.tick()
    wait(game, 20)
    assert game.voxels.get(SPOT) == "oak_log"


def test_a_tree_grows_round_a_build_and_not_past_the_top_of_the_world(game):
    game.voxels.fill((8, 64, -6), (8, 76, -6), "glass")
    game.voxels.set((0, 252, 0), "dirt")
    game.voxels.set((0, 253, 0), "oak_sapling")
    plant(game, sapling="birch_sapling")
    assert game.voxels.get(SPOT) == "birch_log" and len(found(game, "glass")) == 13
    assert game.voxels.get((0, 253, 0)) == "oak_sapling"


def test_leaves_fall_over_ten_seconds_and_each_is_dislodged(new_game):
    events = []
    game = new_game(plugins=[lambda app: app.on(BlockDislodged, lambda world, event: events.append(event))])
    plant(game)
    leaves = found(game, "_leaves")
    game.voxels.set(SPOT, "air")
    wait(game, 11)
    assert found(game, "_leaves") == leaves
    with game.voxels.edit((0, 64, -12), (12, 80, 0)) as region:
        for x, y, z in found(game, "_log"):
            region[x, y - 64, z + 12] = "air"
    wait(game, 5)
    assert 0 < len(found(game, "_leaves")) < len(leaves)
    wait(game, 6)
    assert sorted(event.position for event in events) == sorted(leaves)
    assert {(event.block, event.state) for event in events} == {("oak_leaves", "oak_leaves")}


def test_placed_leaves_stay_and_grown_ones_fall_after_reopening(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text(
        '[[blocks]]\nfrom = [5, 64, -7]\nto = [5, 65, -7]\nblock = "oak_leaves"\n'
    )
    game = new_game(scene=scene, world=tmp_path / "a.world")
    plant(game)
    one, other = min(crown := found(game, "_leaves") - {(5, 64, -7), (5, 65, -7)}), max(crown)
    game.voxels.set(one, "oak_leaves")
    game.voxels.fill(other, (other[0] + 1, *other[1:]), "oak_leaves")
    game.voxels.set((7, 64, -6), "oak_leaves")
    game.close()
    game = new_game(scene=scene, world=tmp_path / "a.world")
    cut(game, found(game, "_log"))
    assert found(game, "_leaves") == {(5, 64, -7), (5, 65, -7), (7, 64, -6), one, other, (other[0] + 1, *other[1:])}


def test_a_neighbour_and_a_plugins_log_keep_theirs(new_game):
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("palm", "brown", groups=["logs"])])
    plant(game)
    leaves, logs = found(game, "_leaves"), found(game, "_log")
    plant(game, (11, 64, -6))
    both, second = found(game, "_leaves"), found(game, "_log") - logs
    cut(game, second)
    assert leaves - second <= found(game, "_leaves") < both
    left = found(game, "_leaves")
    for cell in logs:
        game.voxels.set(cell, "palm")
    cut(game, [SPOT])
    assert found(game, "_leaves") == left
    cut(game, logs)
    assert not found(game, "_leaves")


def test_a_generated_forest_loses_its_leaves(new_game):
    game = new_game(terrain="default", seed=1, radius=1)
    terrains = game.world.resource(Terrains)
    x, z = next((x, 0) for x in range(0, 3000, 40) if all(terrains.biome(x + dx, 0) == "forest" for dx in (-20, 0, 20)))
    y = int(game.world.resource(VoxelStore).landscape.surface(x, z))
    game.teleport((x, y + 30, z))
    game.settle()
    box, inner = (
        ((x - 15, y - 25, z - 15), (x + 15, y + 35, z + 15)),
        ((x - 8, y - 25, z - 8), (x + 8, y + 35, z + 8)),
    )
    before = found(game, "_leaves", *box)
    assert len(found(game, "_leaves", *inner)) > 100
    cut(game, found(game, "_log", *box))
    assert before and not found(game, "_leaves", *inner)


def orchard(app):
    def trees(chunk):
        if chunk.corner == (0, 0, -16):
            tree = Region((3, 4, 3))
            tree[:, 2:] = "oak_leaves"
            tree[1, :3, 1] = "oak_log"
            chunk.place(SPOT, tree)

    app.resource(Terrains).decorate(trees)


def test_undoing_the_cut_brings_back_leaves_that_are_still_natural(new_game):
    game = new_game(plugins=[orchard])
    plant(game, (-4, 64, -6), "birch_sapling")
    leaves = found(game, "_leaves")
    for seconds in (11, 4):
        command(game, "/fill 6 64 -6 6 66 -6 air")
        command(game, "/fill -4 64 -6 -4 {} -6 air".format(max(y for _, y, _ in found(game, "birch_log"))))
        wait(game, seconds)
        assert bool(found(game, "_leaves")) == (seconds < 10)
        undo(game), undo(game)
        wait(game, 11)
        assert found(game, "_leaves") == leaves
    redo(game), redo(game)
    wait(game, 11)
    assert not found(game, "_leaves")


def test_leaves_put_back_by_hand_stay_after_an_undo(new_game):
    game = new_game(plugins=[orchard])
    command(game, "/fill 6 64 -6 6 66 -6 air")
    wait(game, 11)
    game.voxels.set((6, 67, -6), "oak_leaves")
    undo(game)
    cut(game, found(game, "_log"))
    assert found(game, "_leaves") == {(6, 67, -6)}


def test_undoing_a_sapling_takes_its_tree_and_redo_brings_it_back(game):
    command(game, "/fill 6 64 -6 6 64 -6 oak_sapling")
    wait(game, 250)
    leaves = found(game, "_leaves")
    assert "changed" not in undo(game) and not found(game, ("_leaves", "_log", "_sapling"))
    wait(game, 30)
    redo(game)
    assert leaves and found(game, "_leaves") == leaves
    cut(game, found(game, "_log"))
    assert not found(game, "_leaves")


def test_a_tree_grows_past_a_dropped_item_and_dislodges_what_is_in_its_way(new_game):
    gone = []
    game = new_game(plugins=[lambda app: app.on(BlockDislodged, lambda event: gone.append(event.block))])
    game.voxels.set((SPOT[0], SPOT[1] + 2, SPOT[2]), "birch_leaves")
    game.world.resource(Drops).drop("stick", Vec3(*SPOT) + 0.5, velocity=(0, 0, 0))
    plant(game)
    assert (game.voxels.get(SPOT), gone) == ("oak_log", ["birch_leaves"])
