"""Water and lava that flow, and sand that falls."""

from itertools import product

import numpy as np
import pytest
from block_steps import come_to_rest, step
from support import middle, view

from ecsworld import Region
from ecsworld.block_ticks.ticks import TickQueue
from ecsworld.blocks.solids import Solids
from ecsworld.components import Body


def cells_of(game, block, low=(-10, 58, -10), high=(10, 76, 10)):
    box = product(*(range(a, b + 1) for a, b in zip(low, high, strict=True)))
    return {cell: game.voxels.state(cell) for cell in box if game.voxels.get(cell) == block}


def test_a_spring_spreads_seven_blocks_across_chunks_and_drains_without_its_source(game):
    game.voxels.set((2, 64, 0), "poppy")
    game.voxels.set((0, 64, 0), "water")
    step(game, 30)
    assert [game.voxels.get((x, 64, 0)) for x in (2, 3)] == ["water", "air"]
    come_to_rest(game)
    away = {(x, 64, z): abs(x) + abs(z) for x in range(-7, 8) for z in range(-7, 8) if abs(x) + abs(z) <= 7}
    assert cells_of(game, "water") == {cell: f"water[level={8 - n}]" if n else "water" for cell, n in away.items()}
    game.voxels.set((0, 64, 0), "air")
    come_to_rest(game)
    assert cells_of(game, "water") == {}


def test_water_falls_in_one_column_and_spreads_where_it_lands(game):
    game.voxels.set((0, 70, 0), "water")
    come_to_rest(game)
    water = cells_of(game, "water")
    above_ground = {cell: state for cell, state in water.items() if cell[1] > 64}
    assert above_ground == {(0, y, 0): "water[level=falling]" for y in range(65, 70)} | {(0, 70, 0): "water"}
    assert (water[1, 64, 0], water[0, 64, -7]) == ("water[level=7]", "water[level=1]")
    game.voxels.set((0, 70, 0), "stone")
    come_to_rest(game)
    assert cells_of(game, "water") == {}


def test_a_stream_beside_a_drop_takes_only_that_way(game):
    game.voxels.fill((-1, 64, -1), (0, 64, 1), "stone")
    game.voxels.fill((2, 62, 0), (2, 63, 0), "air")
    game.voxels.set((0, 64, 0), "water")
    come_to_rest(game)
    assert set(cells_of(game, "water")) == {(0, 64, 0), (1, 64, 0), (2, 64, 0), (2, 63, 0), (2, 62, 0)}


def test_a_lake_heals_and_fills_what_is_dug_from_its_bank(game):
    game.voxels.fill((2, 60, 2), (6, 63, 6), "water")
    game.voxels.fill((3, 61, 3), (4, 63, 4), "air")
    game.voxels.set((7, 63, 4), "air")
    come_to_rest(game)
    lake = dict.fromkeys(product(range(2, 7), range(60, 64), range(2, 7)), "water")
    assert cells_of(game, "water") == lake | {(7, 63, 4): "water[level=7]"}


def test_generated_water_and_sand_do_nothing_until_disturbed(new_game):
    game = new_game(terrain="default")
    step(game, 30)
    assert game.world.resource(TickQueue) == TickQueue()


def test_lava_is_slow_and_short_and_turns_to_stone_in_water(game):
    game.voxels.set((0, 64, 0), "lava")
    step(game, 30)
    assert game.voxels.get((1, 64, 0)) == "air"
    come_to_rest(game)
    assert [game.voxels.state((x, 64, 0)) for x in (1, 3, 4)] == ["lava[level=6]", "lava[level=2]", "air"]
    game.voxels.set((0, 65, 0), "water")
    come_to_rest(game)
    assert (game.voxels.get((0, 64, 0)), cells_of(game, "lava")) == ("stone", {})


def test_bodies_and_eyes_meet_the_surface_that_is_drawn(game):
    game.voxels.set((0, 64, 0), "water")
    come_to_rest(game)
    solids = game.world.resource(Solids)
    # Half way across level 4, whose corners are 9 and 7 sixteenths high.
    assert solids.liquid_top(4.5, 64.1, 0.5) == 64.5
    assert [solids.liquid_at(4.5, y, 0.5) is not None for y in (64.45, 64.55)] == [True, False]
    game.teleport((4.5, 64, 0.5))
    game.tick(2)
    assert not game.world.get(game.player, Body).in_liquid
    game.voxels.fill((4, 64, 0), (4, 66, 0), "water[level=falling]")
    game.tick(2)
    assert game.world.get(game.player, Body).in_liquid


def test_flowing_water_is_drawn_over_the_grass(game):
    game.voxels.set((0, 64, 0), "water")
    come_to_rest(game)
    _, green, blue = middle(view(game, (4.5, 66, 0.6), (4.5, 64, 0.5)))
    assert blue > 0.8 * green


@pytest.mark.parametrize("block", ["sand", "gravel"])
def test_a_pile_falls_when_its_support_goes_and_none_is_lost(game, block):
    game.voxels.set((3, 70, 3), "stone")
    game.voxels.fill((3, 71, 3), (3, 90, 3), block)
    game.voxels.set((3, 91, 3), "dead_bush")
    game.voxels.set((3, 64, 3), "tall_grass")
    come_to_rest(game)
    assert game.voxels.get((3, 90, 3)) == block
    game.voxels.set((3, 70, 3), "air")
    come_to_rest(game)
    assert [game.voxels.get((3, y, 3)) for y in range(63, 92)] == ["grass", *[block] * 20, *["air"] * 8]


def test_sand_sinks_through_a_lake_which_closes_over_it(game):
    game.voxels.fill((2, 60, 2), (4, 63, 4), "water")
    game.voxels.set((3, 68, 3), "sand")
    come_to_rest(game)
    assert [game.voxels.state((3, y, 3)) for y in range(60, 65)] == ["sand", "water", "water", "water", "air"]


def test_nothing_falls_out_of_the_world(game):
    game.voxels.fill((3, 0, 3), (5, 2, 3), "air")
    game.voxels.set((3, 2, 3), "sand")
    game.voxels.set((5, 2, 3), "water")
    come_to_rest(game)
    assert [game.voxels.get((x, 0, 3)) for x in (3, 5)] == ["sand", "water"]


def test_any_jumble_comes_to_rest_and_keeps_its_sand(game):
    kinds = ["air"] * 9 + ["stone", "stone", "sand", "water", "water[level=5]", "water[level=falling]", "lava"]
    game.voxels.fill((-4, 64, -10), (4, 72, -2), "glass")
    jumble = Region.from_array(np.random.default_rng(3).integers(len(kinds), size=(7, 7, 7)), kinds)
    game.voxels.write((-3, 65, -9), jumble)
    come_to_rest(game)
    sand = cells_of(game, "sand")
    assert len(sand) == jumble.mask("sand").sum()
    assert {game.voxels.get((x, y - 1, z)) for x, y, z in sand} <= {"sand", "stone", "cobblestone", "glass"}
