"""Plants that stand in water: their mesh, their light, and the water around them."""

import numpy as np
import pytest
from block_steps import come_to_rest
from voxel_scenes import BLOCKS, build, column, empty

from ecsworld import EcsworldError
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.definitions import block_type
from ecsworld.voxel.terrain.levelling import Levelling, Pad


def is_plant(quads):
    return quads[:, 2] >> layout.FACE_SHIFT & 7 >= layout.DIAGONAL_A


def test_water_is_meshed_and_lit_the_same_with_plants_in_it_even_at_its_surface_and_edge():
    cells = empty()
    cells[:, :10], cells[12:28, 10:18, 12:28] = BLOCKS.id("sand"), BLOCKS.id("water")
    cells[28, 10, 20] = BLOCKS.id("water[level=5]")
    bare = build(cells)
    cells[20, 10:18, 20], cells[27, 10, 20], cells[16, 10, 16] = map(BLOCKS.id, ("kelp", "seagrass", "red_coral"))
    planted = build(cells)
    plants = is_plant(planted.quads)
    assert np.array_equal(planted.quads[~plants], bare.quads) and planted.light.equals(bare.light)
    assert plants.sum() == 2 * 10 and (planted.quads[plants, 2] & layout.LIQUID).all()


def test_water_keeps_its_plants_and_treats_each_as_a_source(game):
    voxels = game.voxels
    voxels.fill((3, 60, 3), (7, 63, 7), "water")
    voxels.fill((5, 60, 5), (5, 62, 5), "kelp")
    voxels.set((3, 60, 3), "seagrass")
    voxels.set((-5, 61, -5), "blue_coral")
    voxels.set((-6, 61, -5), "lava")
    voxels.set((-4, 61, -5), "air")
    come_to_rest(game)
    pool = voxels.read((3, 60, 3), (7, 63, 7))
    assert [pool.mask(name).sum() for name in ("kelp", "seagrass", "water[level=source]")] == [3, 1, 96]
    assert [voxels.state((x, 61, -5)) for x in (-6, -5, -4)] == ["stone", "blue_coral", "water[level=7]"]


def test_levelling_treats_them_as_the_water_that_they_stand_in():
    cells = empty()[:16, :, :16]
    cells[:, :50], cells[:, 50:63] = BLOCKS.id("sand"), BLOCKS.id("water")
    bare, kelp = column(cells), BLOCKS.id("kelp")
    cells[::2, 50:60, ::2] = kelp
    for top in (45, 55, 64):
        levelling = Levelling((0, 0), [Pad(top, 2, 2, 1, 1, 0)])
        plain, planted = (
            levelling.apply(land, lambda dx, dz: bare, BLOCKS.states, BLOCKS.id("stone")).dense()
            for land in (bare, column(cells))
        )
        assert (planted == kelp).any() and np.array_equal(np.where(planted == kelp, BLOCKS.id("water"), planted), plain)


def test_only_a_plant_can_be_submerged():
    with pytest.raises(EcsworldError, match="only a plant"):
        block_type("wreck", {"submerged": True})
