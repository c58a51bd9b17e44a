"""Undo beside blocks that join their neighbours, or take two cells."""

import pytest
from build_steps import run

from ecsworld.blocks.ids import BlockIds
from ecsworld.voxel.storage.store import VoxelStore


def row(game, y=64):
    return [game.voxels.state((x, y, 5)) for x in (-1, 0, 1)]


def test_a_fence_that_has_grown_an_arm_is_still_undone(game):
    run(game, "setblock 0 64 5 oak_fence")
    game.voxels.set((1, 64, 5), "oak_fence")
    assert run(game, "undo") == "Undid filling with oak_fence."
    assert row(game) == ["air", "air", "oak_fence"]


def test_a_neighbour_keeps_the_arm_that_it_has_grown_since(game):
    game.voxels.set((0, 64, 5), "oak_fence")
    run(game, "setblock -1 64 5 oak_fence")
    game.voxels.set((1, 64, 5), "oak_fence")
    assert run(game, "undo") == "Undid filling with oak_fence."
    assert row(game) == ["air", "oak_fence[east=true]", "oak_fence[west=true]"]


def test_a_fence_comes_back_with_no_arm_to_a_neighbour_that_has_gone(game):
    game.voxels.fill((-1, 64, 5), (1, 64, 5), "oak_fence")
    run(game, "setblock 0 64 5 air")
    game.voxels.set((1, 64, 5), "air")
    assert run(game, "undo") == "Undid filling with air."
    assert row(game) == ["oak_fence[east=true]", "oak_fence[west=true]", "air"]


def test_a_door_that_has_been_opened_is_still_undone(game):
    run(game, "setblock 0 64 5 oak_door")
    game.voxels.set_properties((0, 64, 5), open=True)
    opened = row(game), row(game, 65)
    assert run(game, "undo") == "Undid filling with oak_door." and row(game) == row(game, 65) == ["air"] * 3
    run(game, "redo")
    assert (row(game), row(game, 65)) == opened


@pytest.mark.parametrize("edit", ["setblock 0 64 5 air", "fill -2 64 5 2 66 5 air"])
@pytest.mark.parametrize(("block", "other"), [("oak_door", (0, 65, 5)), ("bed[facing=west]", (-1, 64, 5))])
def test_half_a_block_never_comes_back(game, edit, block, other):
    game.voxels.set((0, 64, 5), block)
    run(game, edit)
    game.voxels.set(other, "stone")
    run(game, "undo")
    assert (game.voxels.get((0, 64, 5)), game.voxels.get(other)) == ("air", "stone")


def test_old_straight_stairs_are_straight_again(game):
    store, ids = game.world.resource(VoxelStore), game.world.resource(BlockIds)
    old = {(0, 64, 5): "oak_stairs[facing=north]", (0, 64, 4): "oak_stairs[facing=east]"}
    for cell, state in old.items():
        store.set(cell, ids.id(state), exact=True)
    for edit in ("setblock 1 64 5 stone", "fill -1 64 4 1 64 4 air", "fill -1 64 3 1 64 6 oak_stairs[facing=west]"):
        run(game, edit, "undo")
        assert {cell: game.voxels.state(cell) for cell in old} == old


def test_several_steps_go_at_once(game):
    run(game, *(f"setblock {x} 64 5 stone" for x in (-1, 0, 1)))
    assert run(game, "//undo 2") == "Undid 2 steps." and row(game) == ["stone", "air", "air"]
    assert run(game, "//redo 9") == "Redid 2 steps." and row(game) == ["stone"] * 3
