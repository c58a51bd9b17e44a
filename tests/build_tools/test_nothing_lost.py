"""Commands destroy only what they were asked to, and data stays with its block at every moment."""

import shutil

import pytest
from build_steps import build, cells_of, run
from saved_worlds import opened
from support import tap

from ecsworld import BlockEntities, Blocks, Voxels
from ecsworld.components import AtBlock, Sign
from ecsworld.history.jobs import EditJobs
from ecsworld.saves.saver import Saver


def busy(game):
    return game.world.resource(EditJobs).busy


def test_a_door_or_a_bed_takes_no_cell_that_the_command_would_keep(game):
    run(game, "fill 3 65 3 3 65 4 bricks", "setblock 8 64 2 bricks")
    assert run(game, "setblock 3 64 3 oak_door keep").startswith("There is no room for both halves")
    run(game, "fill 3 64 3 3 64 5 oak_door replace air", "fill 8 64 3 9 64 3 bed keep")
    assert cells_of(game, "bricks") == {(3, 65, 3), (3, 65, 4), (8, 64, 2)}
    assert cells_of(game, "oak_door") == {(3, 64, 5), (3, 65, 5)} and cells_of(game, "bed") == {(9, 64, 3), (9, 64, 2)}


def test_doors_that_would_leave_the_world_are_left_out(game):
    run(game, "fill 0 253 0 20 255 0 oak_door")
    assert [game.voxels.get((20, y, 0)) for y in (253, 254, 255)] == ["oak_door", "oak_door", "air"]


@pytest.mark.parametrize("block", ["oak_fence[north=true]", "oak_stairs[facing=north,shape=outer_left]"])
def test_a_join_that_is_typed_is_written_and_comes_back_with_undo(game, block):
    run(game, f"setblock 3 64 3 {block}")
    assert game.voxels.state((3, 64, 3)) == block
    for beside in ("4 64 3 stone", "3 64 4 oak_stairs[facing=east]"):
        run(game, f"setblock {beside}", "undo")
        assert game.voxels.state((3, 64, 3)) == block


def test_every_autosave_of_a_move_and_of_its_undo_has_each_text_on_a_sign(new_game, tmp_path):
    game, copies = new_game(world=tmp_path / "a.world"), []
    for cell in ((x, 64, z) for x in range(0, 60, 2) for z in range(0, 16, 4)):
        game.voxels.set(cell, "sign")
        game.world.resource(BlockEntities).at(cell, Sign("here"))
    game.save()
    for lines in (("select 0 64 0 59 80 59", "move 1 east"), ("undo",)):
        assert run(game, *lines).startswith("Started")
        while busy(game):
            game.tick()
            game.world.resource(Saver).autosave(60)
            copies.append(shutil.copy(tmp_path / "a.world", tmp_path / f"{len(copies)}.world"))
    for copy in copies:
        with opened(copy, also=["block_ticks"]) as app:
            signs = [app.resource(Voxels).get(at.position) for _, (at, _) in app.world.query(AtBlock, Sign)]
            assert signs == ["sign"] * 120


def test_a_block_cannot_be_used_while_it_is_moved(new_game):
    uses = []
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("safe", "gray", on_use=lambda *_: uses.append(1))])
    game.voxels.set((0, 64, -2), "safe")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -1.5))
    tap(game, "mouse_right")
    run(game, "select 0 64 -2 79 110 -81", "move 1 east")
    tap(game, "mouse_right")
    assert busy(game) and game.voxels.get((0, 64, -2)).endswith("safe") and uses == [1]


def test_an_undo_that_waits_its_turn_takes_back_what_came_before_it_and_guards_its_box(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, 2.5))
    assert run(game, "fill -60 50 -2 60 63 -80 bricks", "undo") == "Queued undoing."
    tap(game, "mouse_left")
    game.settle()
    assert (game.voxels.get((0, 63, -5)), game.voxels.get((0, 63, 2))) == ("grass", "air")

    build(game, "fill -60 50 -2 60 63 -80 bricks")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, -2.5))
    run(game, "undo")
    tap(game, "mouse_left")
    assert busy(game) and game.voxels.get((0, 63, -2)) != "air"


def test_a_cut_built_in_is_pasted_after_a_plugin_has_taken_its_name(new_game):
    apps = []
    game = new_game(plugins=[apps.append])
    run(game, "setblock 3 64 3 chest", "select 3 64 3 3 64 3", "cut", "rotate 90")
    apps[0].add_plugin(lambda app: app.resource(Blocks).add("chest", "red"), "mod")
    run(game, "paste 5 64 5")
    assert game.voxels.state((5, 64, 5)) == "ecsworld:chest[facing=east]"
