"""Boxes of blocks, read and written as arrays."""

import numpy as np
import pytest

from ecsworld import EcsworldError, Region
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.storage.store import VoxelStore


def edited(game, reach=3):
    edits, span = game.world.resource(VoxelStore).edits, range(-reach, reach + 1)
    columns = [edits.get((x, z)) for x in span for z in span]
    return sum(int((column.dense() != UNEDITED).sum()) for column in columns if column is not None)


def test_a_region_is_indexed_x_y_z_from_its_low_corner_across_chunks(game):
    game.voxels.set((-17, 64, 2), "oak_stairs[facing=east]")
    region = game.voxels.read((3, 66, -1), (-20, 62, 17))
    assert (region.corner, region.size) == ((-20, 62, -1), (24, 5, 19))
    assert set(region.palette) == {"air", "dirt", "grass", "oak_stairs[facing=east]"}
    assert region[3, 2, 3] == region.palette[region.cells[3, 2, 3]] == "oak_stairs[facing=east]"
    assert np.argwhere(region.mask("Oak_Stairs")).tolist() == [[3, 2, 3]]
    assert not region.mask("oak_stairs[facing=west]").any()
    assert np.array_equal(region.mask("grass", "dirt"), np.broadcast_to(region.y < 64, region.size))


def test_what_is_written_anywhere_is_read_back(game):
    palette = ["stone", "air", "glass", "oak_log[axis=x]"]
    cells = np.random.default_rng(1).integers(0, 4, (35, 20, 18))
    for corner in ((-19, 55, -3), (5000, 236, -7001)):
        game.voxels.write(corner, Region.from_array(cells, palette))
        back = game.voxels.read(corner, np.add(corner, cells.shape) - 1)
        assert np.array_equal(np.array(back.palette)[back.cells], np.array(palette)[cells])
        assert game.voxels.state(np.add(corner, (34, 1, 7))) == palette[cells[34, 1, 7]]


def test_a_blast_edits_only_the_cells_that_it_changes(game):
    told = []
    game.world.resource(VoxelStore).after_write.append(lambda *box: told.append(box))
    with game.voxels.edit((-9, 55, -9), (9, 73, 9)) as region:
        region[region.distance((0.5, 64.5, 0.5)) < 1.5] = "air"
    assert edited(game) == 5
    assert told == [((-1, 63, -1), (1, 63, 1))]
    assert [game.voxels.get((x, 63, x)) for x in (0, 1)] == ["air", "grass"]
    assert game.voxels.light((-1, 63, 0)) == (15, 0)


def test_none_and_a_mask_leave_cells_untouched(game):
    post = Region((3, 4, 3))
    post[1, :, 1] = "bricks"
    game.voxels.write((14, 62, 14), post, where=post.y > 0)
    assert edited(game) == 3
    assert [game.voxels.get((15, y, 15)) for y in range(62, 67)] == ["dirt", "bricks", "bricks", "bricks", "air"]
    game.voxels.write((0, 63, 0), Region((2, 1, 1), "grass"))
    assert edited(game) == 5


def test_beyond_the_top_and_bottom_is_air_and_only_air_can_be_written_there(game):
    assert game.voxels.read((0, -9, 0), (1, -5, 1)).palette == ["air"]
    with game.voxels.edit((0, -2, 0), (0, 1, 0)) as region:
        assert [region[0, y, 0] for y in range(4)] == ["air", "air", "stone", "stone"]
        region[...] = "air"
    game.voxels.write((0, -2, 0), region)
    with pytest.raises(EcsworldError, match="y = 256"):
        game.voxels.write((0, 254, 0), Region((1, 3, 1), "stone"))
    assert edited(game) == 2


def test_a_mistake_is_named_and_writes_nothing(game):
    voxels, torn = game.voxels, Region((2, 2, 2), "stone")
    torn.cells[1, 1, 1] = 7
    with pytest.raises(EcsworldError, match="Did you mean 'stone'"), voxels.edit((0, 60, 0), (3, 66, 3)) as region:
        region[0] = "glass"
        region[1] = "stoen"
    for mistake, message in (
        (lambda: voxels.write((0, 70, 0), torn), "holds 7"),
        (lambda: voxels.write((0, 70, 0), Region((1, 1, 1), "stoen")), "stoen"),
        (lambda: voxels.write((0, 70, 0), np.zeros((2, 2, 2))), "from_array"),
        (lambda: voxels.write((0, 70, 0), region, where=np.ones((2, 2, 2), bool)), r"shape \(4, 7, 4\)"),
        (lambda: voxels.read((0, 0, 0), (10**6, 255, 10**6)), "too large"),
        (lambda: region.mask("stoen"), "stoen"),
        (lambda: Region((1, 0, 1)), "from 1 up"),
        (lambda: Region.from_array([[[-1]]], ["air"]), "holds -1"),
    ):
        with pytest.raises(EcsworldError, match=message):
            mistake()
    assert edited(game) == 0
