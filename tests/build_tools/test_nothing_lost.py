"""Commands destroy only what they were asked to, and data stays with its block at every moment."""

import shutil

import numpy as np
import pytest
from build_steps import build, cells_of, ids_in, run
from manual import saved, snippet
from saved_worlds import opened
from support import tap

from ecsworld import BlockEntities, Blocks, EcsworldError, Region, Voxels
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


def test_replacing_keeps_the_direction_that_was_not_spelled_out(game):
    run(game, "setblock 0 64 5 oak_stairs[facing=east,half=top]", "setblock 2 64 5 oak_door[facing=west,open=true]")
    run(game, "select 0 64 5 2 65 5", "replace oak_stairs brick_stairs", "replace oak_door birch_door")
    assert game.voxels.state((0, 64, 5)) == "brick_stairs[facing=east,half=top]"
    assert game.voxels.state((2, 65, 5)) == "birch_door[facing=west,half=upper,open=true]"
    run(game, "replace brick_stairs oak_stairs[half=bottom]")
    assert game.voxels.state((0, 64, 5)) == "oak_stairs[facing=east]"


def test_stacked_copies_join_each_other(game):
    run(game, "fill 2 64 2 6 64 2 oak_planks", "fill 2 64 3 6 64 3 oak_fence", "select 2 64 2 6 64 3", "stack 3 south")
    assert [game.voxels.properties((4, 64, z))["south"] for z in (3, 5, 7, 9)] == ["true", "true", "true", "false"]


def test_the_manuals_chest_spills_where_it_has_been_moved_to(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "chests.py", snippet("blocks.md", "def stow"))])
    run(game, "setblock 0 64 -2 chest", "select 0 64 -2 0 64 -2")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -1.5))
    tap(game, "mouse_right")
    run(game, "move 2 up -s", "set air")
    game.tick()
    assert "Out fell oak_planks, at (0, 66, -2)." in game.hud_text()


def test_the_manuals_lock_holds_a_door_and_the_second_of_a_pair(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "locks.py", snippet("blocks.md", "def lock"))])
    run(game, "setblock 0 64 -2 spruce_door", "setblock 1 64 -2 oak_door[hinge=right]")
    for x in (0, 1):
        game.teleport((0.5, 64, 0.5), look_at=(x + 0.5, 64.5, -1))
        tap(game, "mouse_right")
    assert [game.voxels.properties((x, 64, -2))["open"] for x in (0, 1)] == ["false", "true"]


def test_more_of_minecrafts_spellings(game):
    assert run(game, "time set 6000") == "It is 12:00." and run(game, "time set 18") == "It is 18:00."
    assert run(game, "give @p crafting_table").endswith("holds workbench.")
    assert run(game, "tp @s 3 64 3") == "You are at 3.0, 64.0, 3.0."
    run(game, "setblock 0 63 0 0", "setblock 1 64 0 oak_sign[rotation=4]", "setblock 2 70 0 water[level=0]")
    states = [game.voxels.state(cell) for cell in ((0, 63, 0), (1, 64, 0), (2, 70, 0))]
    assert states == ["air", "sign[facing=west]", "water"]
    with pytest.raises(EcsworldError, match="no flag -o"):
        run(game, "//paste -o")


@pytest.mark.parametrize("wall", ["4 66 4 4 66 4", "0 64 4 9 70 4"])
def test_undoing_a_wall_leaves_a_sign_that_floated_before_it_and_drops_a_torch_that_came_later(game, wall):
    run(game, "setblock 4 66 5 sign[facing=south,wall=true]", f"fill {wall} stone")
    game.voxels.set((4, 66, 3), "torch[facing=north]")
    run(game, "undo")
    game.tick(10)
    assert [game.voxels.get((4, 66, z)) for z in (3, 4, 5)] == ["air", "air", "sign"]


def test_undo_in_slices_gives_back_corners_that_nothing_joins(game):
    corners = [
        "oak_stairs[facing=south,shape=outer_left]",
        "oak_stairs[facing=east]",
        "oak_stairs[facing=north]",
        "air",
    ]
    cells = np.random.default_rng(1).integers(0, len(corners), (70, 12, 70))
    game.voxels.write((0, 70, 0), Region.from_array(cells, corners))
    before = ids_in(game, (-2, 68, -2), (72, 90, 72))
    build(game, "select 0 70 0 69 81 69", "move 1 up", "undo")
    assert (ids_in(game, (-2, 68, -2), (72, 90, 72)) == before).all()


def test_a_redo_that_waits_behind_an_edit_and_its_undo_brings_the_edit_back(game):
    assert run(game, "fill -60 50 -2 60 63 -80 bricks", "setblock 3 70 3 clay", "undo", "redo") == "Queued redoing."
    game.settle()
    assert game.voxels.get((3, 70, 3)) == "clay"
