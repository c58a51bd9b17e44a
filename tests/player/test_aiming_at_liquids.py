"""Rays, and a player's aim, that meet liquids."""

import pytest

from ecsworld import Physics
from ecsworld.components import Hotbar
from ecsworld.components.player import Aim

DOWN, NORTH = (0, -1, 0), (0, 0, -1)


@pytest.fixture
def pond(game):
    game._run.app.remove_plugin("ecsworld.block_ticks")
    game.voxels.fill((-1, 62, -4), (1, 63, -2), "water")
    return game


def test_a_ray_meets_the_surface_only_when_asked(pond):
    assert pond.voxels.raycast((0.5, 66, -2.5), DOWN).position == (0, 61, -3)
    for height in (66, 63.95):
        hit = pond.world.resource(Physics).raycast((0.5, height, -2.5), DOWN, liquids=True).voxel
        assert (hit.position, hit.normal, hit.block, hit.point.y) == ((0, 63, -3), (0, 1, 0), "water", 63.875)


def test_a_ray_passes_flowing_water_and_the_water_that_it_starts_in(pond):
    assert pond.voxels.raycast((0.5, 63.5, -2.5), DOWN, liquids=True).position == (0, 61, -3)
    for z, block in enumerate(["water", "water[level=7]", "water", "air", "water[level=7]", "lava"]):
        pond.voxels.set((5, 70, -z), block)
    hit = pond.voxels.raycast((5.5, 70.5, 0.5), NORTH, liquids=True)
    assert (hit.position, hit.normal, hit.block) == ((5, 70, -5), (0, 0, 1), "lava")


def test_water_under_water_fills_its_cell(pond):
    pond.voxels.fill((5, 70, -3), (5, 71, -3), "water")
    assert pond.voxels.raycast((5.5, 70.95, 0), NORTH, liquids=True).position == (5, 70, -3)
    assert pond.voxels.raycast((5.5, 71.95, 0), NORTH, liquids=True) is None


def test_the_aim_meets_water_only_while_a_liquid_is_in_the_hand(pond):
    pond.world.add(pond.player, hotbar := Hotbar(["stone", "water", "lava", "gone:block"]))
    pond.teleport((0.5, 64, -0.5), (0.5, 63.9, -2.5))
    met = []
    for hotbar.selected in range(4):
        pond.tick()
        met.append(pond.world.get(pond.player, Aim).hit.voxel.block == "water")
    assert met == [False, True, True, False]
