"""Reading and writing blocks through Voxels, and what it says to bad input."""

import math

import numpy as np
import pytest

from ecsworld import EcsworldError, Vec3
from ecsworld.blocks.ids import BlockIds
from ecsworld.testing import Game


def test_flat_fills_up_to_y_63_and_void_has_nothing(game, new_game):
    assert [game.voxels.get((7, y, -900)) for y in (-1, 0, 62, 63, 64, 255, 256)] == [
        *("air", "stone", "dirt", "grass", "air", "air", "air")
    ]
    void = new_game(terrain="void")
    assert {void.voxels.get((0, y, 0)) for y in range(256)} == {"air"}


@pytest.mark.parametrize("edge", [-1, -16, -17, 0, 15, 16, -5000, 10_000_000, -10_000_001])
def test_an_edit_lands_in_that_very_block(game, edge):
    game.voxels.set((edge, 80, edge), "bricks")
    steps = (-16, -1, 0, 1, 16)
    around = [(edge + x, 80 + y, edge + z) for x in steps for y in steps for z in steps]
    assert [cell for cell in around if game.voxels.get(cell) != "air"] == [(edge, 80, edge)]


def test_a_position_stands_for_the_block_that_holds_it(game):
    game.voxels.set(Vec3(-0.01, 70.99, -16.5), "sand")
    assert game.voxels.get(np.array([-1, 70, -17])) == "sand"


def test_fill_takes_both_corners_in_any_order_across_chunks(game):
    game.voxels.fill((17, 78, -2), (-2, 81, 1), "glass")
    region = [(x, y, z) for x in range(-4, 20) for y in range(76, 84) for z in range(-4, 4)]
    filled = [cell for cell in region if game.voxels.get(cell) == "glass"]
    assert (len(filled), min(filled), max(filled)) == (20 * 4 * 4, (-2, 78, -2), (17, 81, 1))


def test_every_state_of_at_least_thirty_blocks_reads_back_as_written(game):
    blocks = game.world.resource(BlockIds)
    assert len(list(blocks)) > 30
    for state in blocks.states:
        game.voxels.set((3, 70, 3), str(state))
        assert (game.voxels.get((3, 70, 3)), game.voxels.state((3, 70, 3))) == (state.type.name, str(state))
    game.voxels.set((3, 70, 3), "oak_stairs")
    assert game.voxels.state((3, 70, 3)) == "oak_stairs[facing=north]"


def test_light_follows_each_edit_at_once(game):
    voxels = game.voxels
    assert (voxels.light((5, 64, 5)), voxels.light((5, 60, 5)), voxels.light((5, 300, 5))) == ((15, 0), (0, 0), (15, 0))
    voxels.fill((4, 50, 4), (20, 52, 6), "air")
    voxels.set((20, 50, 5), "torch")
    assert voxels.light((10, 50, 5)) == (0, 4)
    voxels.fill((5, 53, 5), (5, 63, 5), "air")
    assert voxels.light((10, 50, 5)) == (10, 4)
    voxels.set((20, 50, 5), "air")
    voxels.set((5, 63, 5), "stone")
    assert voxels.light((10, 50, 5)) == (0, 0)


@pytest.mark.parametrize("spot", [0, -1, 8])
def test_a_torch_on_a_chunk_corner_lights_all_round_as_in_mid_chunk(game, spot):
    game.voxels.set((spot, 64, spot), "torch")
    game.settle()
    for x in range(-8, 9):
        for z in range(-8, 9):
            assert game.voxels.light((spot + x, 64, spot + z)) == (15, max(14 - abs(x) - abs(z), 0))


def test_light_and_rays_see_only_loaded_chunks(game):
    assert game.voxels.light((5000, 70, 0)) == (0, 0)
    assert game.voxels.raycast((5000, 70, 0), (0, -1, 0)) is None


@pytest.mark.parametrize("way", [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
def test_a_ray_reports_the_block_the_face_and_the_distance(game, way):
    game.voxels.set((-1, 80, -17), "bricks")
    centre = Vec3(-0.5, 80.5, -16.5)
    hit = game.voxels.raycast(centre + Vec3(way) * 5, Vec3(way) * -3)
    assert (hit.position, hit.normal, hit.block, hit.distance) == ((-1, 80, -17), way, "bricks", 4.5)
    assert hit.point == centre + Vec3(way) / 2
    assert game.voxels.raycast(centre + Vec3(way) * 5, -Vec3(way), 4.4) is None


def test_a_ray_passes_through_water_and_over_a_slab(game):
    game.voxels.set((2, 64, 0), "water")
    game.voxels.set((4, 64, 0), "oak_slab")
    game.voxels.set((6, 64, 0), "stone")
    assert [game.voxels.raycast((0, y, 0.5), (1, 0, 0)).block for y in (64.25, 64.75)] == ["oak_slab", "stone"]


def test_an_endless_ray_ends(game):
    assert game.voxels.raycast((0, 70, 0), (1, 0, 1), math.inf) is None
    assert game.voxels.raycast((0.5, 1e7, 0.5), (0, -1, 0), math.inf).position == (0, 63, 0)


def test_a_ray_direction_may_have_any_length(game):
    for length in (5e-324, 1e-200, 1e308):
        assert game.voxels.raycast((0.5, 70, 0.5), (0, -length, 0)).distance == 6


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("stoen", "no block called 'stoen'. Did you mean 'stone'"),
        ("", "no block called ''"),
        (1, "by its name"),
        (None, "by its name"),
        ("oak_stairs[facing=up]", "north, east, south, west"),
        ("oak_stairs[faceing=north]", "Did you mean 'facing'"),
        ("stone[facing=north]", "It has none"),
        ("oak_stairs[facing=north", "no block called"),
    ],
)
def test_a_bad_block_is_explained(game, block, message):
    with pytest.raises(EcsworldError, match=message):
        game.voxels.set((0, 70, 0), block)


def test_a_bad_position_is_refused_everywhere(game):
    voxels = game.voxels
    calls = (
        *(voxels.get, voxels.state, voxels.light, game.teleport),
        lambda position: voxels.set(position, "stone"),
        lambda position: voxels.fill((0, 70, 0), position, "stone"),
        lambda position: voxels.raycast(position, (0, -1, 0)),
    )
    for bad in [(math.nan, 70, 0), (0, math.inf, 0), (0, 70, 1e12), (10**400, 70, 0), (1, 2), "abc", None, 5]:
        for call in calls:
            with pytest.raises(EcsworldError, match=r"three finite numbers|within 30,000,000"):
                call(bad)


def test_a_fill_that_is_refused_writes_nothing(game):
    for corner, message in [((0, 256, 0), "y = 256"), ((0, -1, 0), "y = -1"), ((10**6, 70, 10**6), "in parts")]:
        with pytest.raises(EcsworldError, match=message):
            game.voxels.fill((0, 70, 0), corner, "bricks")
    assert game.voxels.get((0, 70, 0)) == "air"


def test_a_bad_ray_is_explained(game):
    for direction, distance in [((0, 0, 0), 5), ((math.nan, 0, 0), 5), ((1, 0, 0), -1), ((1, 0, 0), math.nan)]:
        with pytest.raises(EcsworldError, match="ray's"):
            game.voxels.raycast((0, 70, 0), direction, distance)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"terrain": "flatt"}, "Did you mean 'flat'"),
        ({"radius": 0}, "radius"),
        ({"size": (0, 10)}, "size"),
        ({"quality": "ultra"}, "low, medium, high"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_a_bad_game_option_is_explained(options, message):
    with pytest.raises(EcsworldError, match=message):
        Game(**options)
