"""Swimming among sea plants, and breaking, placing and exporting them."""

import pytest
from block_steps import come_to_rest
from support import tap

from ecsworld import Region
from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Hotbar
from ecsworld.gltf import load_model


@pytest.fixture
def pool(game):
    game.voxels.fill((-2, 60, -4), (2, 63, 2), "water")
    game.voxels.fill((0, 60, -2), (0, 61, -2), "kelp")
    return game


def click(game, button, target, held="air", feet=(0.5, 60, 0.5)):
    bar = game.world.get(game.player, Hotbar)
    bar.slots[bar.selected] = held
    game.teleport(feet, look_at=target)
    tap(game, f"mouse_{button}")


def stalk(game):
    return [game.voxels.state((0, y, -2)) for y in range(60, 64)]


def test_a_swimmer_in_kelp_swims_and_sees_water(pool):
    pool.teleport((0.5, 60, -1.5))
    pool.tick(2)
    solids = pool.world.resource(Solids)
    assert pool.world.get(pool.player, Body).in_liquid and str(solids.liquid_at(0.5, 61.95, -1.5)) == "water"
    assert solids.liquid_top(0.5, 60.5, -1.5) == 63.875


def test_breaking_a_stalk_leaves_water_at_once(pool):
    click(pool, "left", (0.5, 60.4, -1.5))
    assert stalk(pool) == ["water"] * 4


def test_a_stalk_that_loses_its_bed_leaves_water(pool):
    pool.voxels.fill((-1, 60, -3), (1, 63, -1), "stone")
    pool.voxels.fill((0, 60, -2), (0, 63, -2), "kelp")
    pool.voxels.set((0, 59, -2), "air")
    come_to_rest(pool)
    assert stalk(pool) == ["water"] * 4


def test_one_is_placed_only_in_water_and_kelp_stacks(pool):
    click(pool, "right", (1.5, 60, -0.5), "red_coral")
    click(pool, "right", (0.5, 61.4, -1.5), "kelp")
    click(pool, "right", (0.5, 60.4, -1.5), "torch")
    click(pool, "right", (6.5, 64, -1.5), "seagrass", feet=(6.5, 64, 0.5))
    assert [pool.voxels.get(cell) for cell in ((1, 60, -1), (6, 64, -2))] == ["red_coral", "air"]
    assert stalk(pool) == ["kelp", "kelp", "kelp", "water"]


def test_an_exported_pool_has_no_water_faces_around_a_plant(tmp_path):
    region, counts = Region((3, 3, 3), "water"), []
    for block in ("water", "kelp"):
        region[1, 0, 1] = block
        region.save(tmp_path / f"{block}.glb")
        counts.append(sum(len(part.indices) // 6 for part in load_model(tmp_path / f"{block}.glb").meshes[0]))
    assert counts[1] == counts[0] + 2
