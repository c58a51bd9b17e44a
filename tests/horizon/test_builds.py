"""How edits change the tiles of far land."""

import numpy as np
import pytest
from far_builds import are_same, boxes, ground, key_at, name_of, natural, painted, surveyed, tile
from old_terrain import version_1

from ecsworld.blocks.ids import BlockIds
from ecsworld.voxel.horizon.builds.box_merging import merged
from ecsworld.voxel.horizon.builds.built_tiles import MAX_BOXES
from ecsworld.voxel.horizon.tile import TOP_LEVEL, TREE_LEVELS, TileKey
from ecsworld.voxel.storage.store import VoxelStore

LEVELS = range(TOP_LEVEL + 1)
WOOD = 2336, 160
"""With seed 0, the middle of a tile in a forest."""


def test_a_tower_is_as_thin_at_every_level_and_far_from_the_origin(game):
    for x, z in ((4001, 4001), (-1_000_010, -1_000_010)):
        game.voxels.fill((x, 64, z), (x + 4, 163, z + 4), "bricks")
        for level in LEVELS:
            assert boxes(game, level, x, z) == [((x, 64, z), (x + 4, 163, z + 4), "bricks")]


def test_a_city_s_tower_keeps_its_width_its_stripes_and_its_roof(game):
    for x in range(520, 760, 12):
        for z in range(520, 640, 12):
            game.voxels.set((x, 64, z), "stone")
    for y in range(64, 160, 16):
        game.voxels.fill((702, y, 702), (706, y + 15, 706), "bricks" if y % 32 else "snow")
    game.voxels.fill((702, 160, 702), (706, 160, 706), "roof_tiles")
    stripes = [((702, y, 702), (706, y + 15, 706), "bricks" if y % 32 else "snow") for y in range(64, 160, 16)]
    for level in range(2, TOP_LEVEL + 1):
        found = [box for box in boxes(game, level, 702, 702) if box[0][1] >= 80]
        assert found == [*stripes[1:], ((702, 160, 702), (706, 160, 706), "roof_tiles")]


def test_what_is_scattered_does_not_merge_into_a_solid_block():
    poles = np.array([[x, 64, x, x + 1, 128, x + 1, 5, 1] for x in (0, 63)], np.int32)
    ((x0, y0, z0, x1, y1, z1, *_),) = merged(poles, 64, 1).tolist()
    assert (x1 - x0, y0, y1, z1 - z0) == (2, 64, 128, 2)


def test_the_finest_levels_have_every_block_that_shows(game):
    store, blocks = game.world.resource(VoxelStore), game.world.resource(BlockIds)
    choices = [blocks.id(name) for name in ("air", "stone", "bricks", "glass", "oak_leaves")]
    ids = np.random.default_rng(1).choice(choices, (10, 5, 10), p=[0.1, 0.6, 0.1, 0.1, 0.1]).astype(np.uint16)
    ids = ids.repeat(2, 0).repeat(2, 1).repeat(2, 2)
    store.write((266, 64, 266), ids)
    solid = np.pad(ids > 0, 1)
    hidden = np.all([np.roll(solid, step, axis) for axis in range(3) for step in (1, -1)], 0)[1:-1, 1:-1, 1:-1] & (
        ids > 0
    )
    for level in (0, 1):
        cells = painted(tile(game, key_at(level, 266, 266)).boxes, (64, 80, 64))
        assert np.array_equal(cells[10:30, 64:74, 10:30][~hidden], ids[~hidden])
        cells[10:30, 64:74, 10:30] = 0
        assert not cells.any()


def test_small_things_are_left_out_and_stairs_count_whichever_way_they_face(game):
    for x, block in enumerate(("torch", "poppy", "oak_stairs[facing=east]", "oak_stairs[facing=south]", "oak_slab")):
        game.voxels.set((256 + x, 64, 256), block)
    expected = [((258, 64, 256), (259, 64, 256), "oak_stairs"), ((260, 64, 256), (260, 64, 256), "oak_slab")]
    assert boxes(game, 0, 256, 256) == expected


def test_a_checkerboard_has_a_bounded_number_of_boxes_and_keeps_its_outline(game):
    store, stone = game.world.resource(VoxelStore), game.world.resource(BlockIds).id("stone")
    store.write((256, 64, 256), (np.indices((128, 12, 64)).sum(0) % 2 * stone).astype(np.uint16))
    for level in LEVELS:
        found = tile(game, key := key_at(level, 256, 256)).boxes
        assert 0 < len(found) <= MAX_BOXES and (found[:, 1].min(), found[:, 4].max()) == (64, 76)
        assert found[:, 5].max() - found[:, 2].min() > 56 and found[:, 3].max() <= key.size


def test_a_pit_lowers_the_ground_and_a_bridge_over_it_has_air_under_it(game):
    game.voxels.fill((256, 40, 256), (319, 63, 319), "air")
    game.voxels.fill((256, 63, 288), (319, 63, 288), "oak_planks")
    for level in range(6):
        height, block, *_ = ground(game, level, 288, 288)
        assert height == 40 or (level >= 2 and height <= 46)
        assert level >= 2 or block == "stone"
        assert {(low[1], high[1], name) for low, high, name in boxes(game, level, 288, 288)} == {(63, 63, "oak_planks")}


def test_a_shaft_or_a_cellar_makes_no_crater_in_coarse_ground(game):
    game.voxels.fill((256, 10, 256), (256, 63, 256), "air")
    game.voxels.fill((280, 58, 280), (296, 62, 296), "air")
    game.voxels.fill((280, 63, 280), (296, 63, 296), "oak_planks")
    assert ground(game, 0, 256, 256)[0] == 10
    for level in range(2, TOP_LEVEL + 1):
        assert (tile(game, key_at(level, 256, 256)).heights == 64).all()
    assert ground(game, 2, 288, 288)[:2] == (64, "oak_planks")


def test_neighbours_agree_about_the_samples_that_they_share(game):
    game.voxels.fill((-40, 50, -30), (2, 63, 37), "air")
    for level in range(6):
        west, east, north = (tile(game, TileKey(level, *at)).heights for at in ((-1, 0), (0, 0), (-1, -1)))
        assert np.array_equal(west[:, -3:], east[:, :3]) and np.array_equal(north[-3:], west[:3])
        assert west[:3, -3:].min() < 64


def test_a_pond_is_liquid_and_a_waterfall_is_a_box(new_game):
    game = new_game()
    game.voxels.fill((256, 60, 256), (287, 63, 287), "water")
    game.voxels.fill((300, 64, 300), (300, 90, 300), "water")
    for level in range(5):
        assert ground(game, level, 272, 272) == (60, "stone", 64, "water")
        assert boxes(game, level, 272, 272) == [((300, 64, 300), (300, 90, 300), "water")]


def test_underground_edits_and_torches_change_no_tile(new_game):
    game = new_game(terrain="default", seed=0)
    x, z = WOOD
    height = int(ground(game, 0, x, z)[0])
    game.voxels.fill((x - 20, 20, z - 20), (x + 20, 30, z + 20), "air")
    game.voxels.fill((x - 20, 31, z - 20), (x + 20, 32, z + 20), "bricks")
    game.voxels.set((x, height, z), "torch")
    assert not surveyed(game).changed and surveyed(game).patch_for(key_at(0, x, z)) is None


def test_putting_everything_back_leaves_no_patch(game):
    before = game.voxels.read((250, 60, 250), (270, 70, 270))
    game.voxels.fill((250, 60, 250), (270, 70, 270), "glass")
    (patches := surveyed(game)).changed.clear()
    snapshot, key = patches.patch_for(key_at(3, 260, 260)), key_at(3, 260, 260)
    game.voxels.write((250, 60, 250), before)
    assert not surveyed(game).tiles and {key_at(level, 260, 260) for level in LEVELS} <= patches.changed
    assert len(snapshot(natural(game, key)).boxes) == 4


def test_a_cut_forest_is_gone_and_the_trees_around_it_are_whole(new_game):
    game = new_game(terrain="default", seed=0, plugins=[version_1])
    x, z = WOOD
    with game.voxels.edit((x - 22, 60, z - 22), (x + 21, 140, z + 21)) as region:
        trees = [name for name in game.world.resource(BlockIds) if name.endswith(("_log", "_leaves"))]
        region[region.mask(*trees)] = "air"
    for level in range(TREE_LEVELS):
        before = natural(game, key := key_at(level, x, z))
        middles = (before.boxes[:, [0, 2]] + before.boxes[:, [3, 5]]) // 2 + key.corner - WOOD
        is_cut = ((middles >= -22) & (middles < 22)).all(1)
        is_cut &= [name_of(game, block) != "mossy_cobblestone" for block in before.boxes[:, 6]]
        assert is_cut.sum() > 10 and are_same(tile(game, key), before._replace(boxes=before.boxes[~is_cut]))
    before, after = natural(game, key := key_at(TREE_LEVELS, x, z)).canopy, tile(game, key).canopy
    distance = np.maximum(*(abs(at - middle) for at, middle in zip(key.coordinates(), WOOD, strict=True)))
    assert before[distance <= 16].any() and not after[distance <= 16].any()
    assert np.array_equal(before[distance > 32], after[distance > 32])


def test_a_tower_on_a_peak_reaches_the_coarse_ground(new_game):
    game = new_game(terrain="default", seed=0)
    heights = natural(game, key := TileKey(5, 0, 0)).heights[1:-2, 1:-2]
    x, z = (int(axis[1:-2, 1:-2].flat[heights.argmax()]) + 1 for axis in key.coordinates())
    foot = int(ground(game, 0, x, z)[0])
    game.voxels.fill((x, foot, z), (x, 254, z), "bricks")
    game.voxels.set((x + 2, 255, z), "lamp")
    for level in range(3, TOP_LEVEL + 1):
        surface = natural(game, key := key_at(level, x, z))
        i, j = ((at - first) // key.cell for at, first in zip((x, z), key.first_sample, strict=True))
        lowest = min(foot, int(surface.heights[j : j + 2, i : i + 2].min()))
        lamp = (x + 2, 255, z), (x + 2, 255, z), "lamp"
        assert boxes(game, level, x, z) == [((x, lowest, z), (x, 254, z), "bricks"), lamp]
    assert lowest < foot


@pytest.mark.parametrize("seed", range(3))
def test_merging_covers_solid_boxes_and_stays_within_their_bounds(seed):
    random = np.random.default_rng(seed)
    rows = np.array(
        [
            [x, 64, z, x + 8, 64 + 8 * random.integers(1, 6), z + 8, random.integers(1, 3), 1]
            for x in range(0, 64, 8)
            for z in range(0, 64, 8)
        ],
        np.int32,
    )
    fewer = merged(rows, 4, MAX_BOXES)
    assert len(fewer) < len(rows) and np.array_equal(painted(fewer, (64, 128, 64)), painted(rows, (64, 128, 64)))
    assert 0 < len(merged(rows, 4, 5)) <= 5
