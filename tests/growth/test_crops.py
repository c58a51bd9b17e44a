"""Crops and berry bushes."""

import pytest
from growth_steps import command, found, is_idle, redo, undo, wait

from ecsworld import Blocks, Region, Time
from ecsworld.growth.cell_table import CellTable
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.version_2 import sites_of

CROP, BED = (3, 64, 3), (3, 63, 3)


def sow(game, cell=CROP, crop="wheat_crop", bed="farmland"):
    game.voxels.set((cell[0], cell[1] - 1, cell[2]), bed)
    game.voxels.set(cell, crop)


def age(game, cell=CROP):
    return int(game.voxels.properties(cell)["age"])


def test_a_crop_passes_each_age_in_about_half_a_day_and_then_costs_nothing(game):
    sow(game)
    sow(game, (4, 64, 3), "carrot_crop")
    ages = []
    for _ in range(15):
        wait(game, 50)
        ages.append(age(game))
    assert set(ages) == {0, 1, 2, 3} and ages == sorted(ages) and ages[8] < 3
    assert age(game, (4, 64, 3)) == 3 and is_idle(game)


def test_it_grows_in_the_games_own_ticks(game):
    sow(game)
    game.world.resource(Time).elapsed += 730
    game.tick()
    assert age(game) == 3


@pytest.mark.parametrize(("gap", "ripe"), [(4, True), (5, False)])
def test_water_within_four_blocks_speeds_it(game, gap, ripe):
    sow(game)
    game.voxels.set((3 - gap, 63, 3 - gap), "water")
    wait(game, 470)
    assert (age(game) == 3) == ripe


def test_it_waits_for_farmland_and_for_light(game):
    sow(game, bed="dirt")
    game.voxels.fill((7, 64, 7), (11, 66, 11), "stone")
    game.voxels.fill((8, 64, 8), (10, 65, 10), "air")
    sow(game, dark := (9, 64, 9))
    wait(game, 800)
    assert (age(game), age(game, dark)) == (0, 0)
    game.voxels.set(BED, "farmland")
    game.voxels.set((8, 64, 9), "torch")
    wait(game, 750)
    assert (age(game), age(game, dark)) == (3, 3)


def test_a_picked_bush_ripens_again(game):
    game.voxels.set(CROP, "berry_bush[ripe=true]")
    game.voxels.set_properties(CROP, ripe=False)
    wait(game, 200)
    assert game.voxels.properties(CROP) == {"ripe": "false"}
    wait(game, 170)
    assert game.voxels.properties(CROP) == {"ripe": "true"}


def test_fills_and_pastes_start_crops(game):
    game.voxels.fill((-4, 64, 2), (4, 64, 7), "wheat_crop")
    wait(game, 10)
    game.voxels.fill((-4, 63, 2), (4, 63, 10), "farmland")
    game.voxels.write((-4, 64, 8), Region((9, 1, 3), "carrot_crop[age=2]"))
    wait(game, 760)
    assert [age(game, cell) for cell in found(game, "_crop")] == [3] * 81


def test_progress_is_saved_and_catches_up_after_an_absence(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    sow(game)
    sow(game, far := (500, 64, 500))
    wait(game, 150)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    wait(game, 100)
    assert age(game) == 1
    wait(game, 500)
    assert age(game, far) == 0
    game.teleport(far)
    game.settle()
    wait(game, 1)
    assert age(game, far) == 3


def test_a_damaged_table_keeps_the_chunks_before_the_damage():
    table = CellTable()
    table.put((-1, 255, -17), 2.5)
    table.put((40, 0, 3), 7.0)
    assert CellTable(table.pack()).chunks == table.chunks
    assert CellTable(table.pack()[:-12] + bytes(12)).chunks[-1, -2] == {(-1, 255, -17): 2.5}
    assert CellTable(b"\xff" * 40).chunks == {}


def test_undo_takes_a_ripe_crop_and_growth_waits_for_a_redo(game):
    game.voxels.set(BED, "farmland")
    command(game, "/fill 3 64 3 3 64 3 wheat_crop")
    command(game, "/fill 3 64 3 3 64 3 air")
    undo(game)
    wait(game, 800)
    assert "changed" not in redo(game) and game.voxels.get(CROP) == "air"
    undo(game)
    command(game, "/fill 9 70 9 9 70 9 stone")
    wait(game, 800)
    undo(game)
    assert age(game) == 3
    assert "changed" not in undo(game) and game.voxels.get(CROP) == "air"


def test_a_plugins_block_of_the_same_name_is_left_alone(new_game):
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("wheat_crop", "gold", states={"age": [0, 1]})])
    sow(game)
    sow(game, (4, 64, 3), "ecsworld:wheat_crop")
    wait(game, 750)
    assert (age(game), age(game, (4, 64, 3))) == (0, 3)


def test_a_villages_crops_grow_near_a_player_and_nothing_else_is_edited(new_game):
    game = new_game(terrain="default", seed=1, radius=2)
    store = game.world.resource(VoxelStore)
    x, y, z = sites_of(store.terrain).nearest("village", 0, 0).position
    box = (x - 30, y - 12, z - 30), (x + 30, y + 12, z + 30)
    crops = found(game, "_crop", *box)
    unripe = {cell for cell in crops if age(game, cell) < 3}
    game.teleport((x, y, z))
    game.settle()
    assert unripe and not store.edits.unsaved
    game.tick(2)
    wait(game, 600)
    assert {age(game, cell) for cell in crops} == {3}
    assert {(x >> 4, z >> 4) for x, _, z in unripe} <= set(store.edits.unsaved)
    assert all(
        found(game, "_crop", (a * 16, y - 30, b * 16), (a * 16 + 15, y + 30, b * 16 + 15))
        for a, b in store.edits.unsaved
    )
