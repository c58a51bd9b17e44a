"""The ticks and the word of changes that plugins' blocks get."""

import copy
from collections import Counter
from itertools import product

import pytest
from block_steps import app_of, come_to_rest, step

from ecsworld import Blocks, BlockTicks, EcsworldError, Time
from ecsworld.block_ticks.ticks import MAX_BOXES, TickQueue
from ecsworld.systems.block_ticks.block_ticks import BUDGET


class Probe:
    def __init__(self):
        self.ticks, self.changes = [], []

    def __call__(self, app):
        app.resource(Blocks).add(
            "probe",
            "red",
            on_tick=lambda world, at: self.ticks.append((at, world.resource(TickQueue).step)),
            on_change=lambda world, at: self.changes.append(at),
        )


@pytest.fixture
def probe():
    return Probe()


@pytest.fixture
def game(new_game, probe):
    return new_game(plugins=[probe])


def test_a_tick_comes_once_after_its_delay_and_only_to_the_block_that_asked(game, probe):
    ticks = game.world.resource(BlockTicks)
    game.voxels.fill((-2, 64, 3), (2, 64, 3), "probe")
    for x, seconds in ((-2, 0.5), (-2, 0.25), (-2, 1), (-1, 0), (0, 0.1), (1, 0.1)):
        ticks.schedule((x, 64, 3), seconds)
    ticks.cancel((0, 64, 3))
    game.voxels.set((1, 64, 3), "stone")
    assert [ticks.remaining((x, 64, 3)) for x in (-2, 0, 1, 2)] == [0.25, None, None, None]
    step(game, 70)
    assert probe.ticks == [((-1, 64, 3), 1), ((-2, 64, 3), 15)]
    with pytest.raises(EcsworldError, match="delay"):
        ticks.schedule((0, 64, 3), -1)


def test_no_tick_comes_while_the_game_is_paused(game, probe):
    game.voxels.set((3, 64, 3), "probe")
    game.world.resource(BlockTicks).schedule((3, 64, 3))
    game.world.resource(Time).paused = True
    app_of(game).tick()
    assert probe.ticks == []


def test_a_block_is_told_of_writes_to_it_and_against_its_sides(game, probe):
    told = []
    for write, *where in (
        (game.voxels.set, (-1, 80, -1), "probe"),
        (game.voxels.set, (0, 80, -1), "stone"),
        (game.voxels.set, (0, 80, 0), "stone"),
        (game.voxels.fill, (-5, 70, -5), (5, 79, 5), "stone"),
        (game.voxels.fill, (0, 81, -5), (5, 90, 5), "stone"),
    ):
        write(*where)
        come_to_rest(game)
        told.append(len(probe.changes))
    assert told == [1, 2, 2, 3, 3]


def test_a_large_fill_tells_its_surface_within_the_budget_and_holds_up_nothing_else(game, probe):
    game.voxels.fill((-10, 70, -10), (9, 89, 9), "probe")
    game.voxels.set((12, 64, 12), "probe")
    game.world.resource(BlockTicks).schedule((12, 64, 12), 2 / 60)
    step(game, 2)
    assert probe.changes[0] == (12, 64, 12) and probe.ticks == [((12, 64, 12), 2)]
    assert len(probe.changes) <= 2 * BUDGET
    come_to_rest(game)
    assert len(probe.changes) == len(set(probe.changes)) == 20**3 - 18**3 + 1


def test_ticks_beyond_the_budget_wait_their_turn_in_order(game, probe):
    cells = [(x, 64, z) for x in range(-10, 10) for z in range(2, 14)]
    game.voxels.fill(cells[0], cells[-1], "probe")
    for cell in reversed(cells):
        game.world.resource(BlockTicks).schedule(cell)
    come_to_rest(game)
    assert [cell for cell, _ in probe.ticks] == cells
    assert max(Counter(when for _, when in probe.ticks).values()) <= BUDGET // 3


def test_a_flood_does_not_delay_another_kind_of_block(game, probe):
    game.voxels.fill((-12, 64, -12), (12, 64, 12), "water")
    game.voxels.set((14, 70, 14), "probe")
    for x, z in product(range(-12, 13), repeat=2):
        game.world.resource(BlockTicks).schedule((x, 64, z))
    game.world.resource(BlockTicks).schedule((14, 70, 14), 3 / 60)
    step(game, 3)
    assert probe.ticks == [((14, 70, 14), 3)]


def test_ticks_and_flowing_water_carry_on_in_a_saved_world(new_game, probe, tmp_path):
    game = new_game(plugins=[probe], world=tmp_path / "w.world")
    game.voxels.set((3, 70, 3), "probe")
    game.voxels.set((0, 64, 0), "water")
    game.world.resource(BlockTicks).schedule((3, 70, 3), 1)
    step(game, 20)
    game.voxels.fill((9, 70, 9), (9, 71, 9), "sand")
    game.close()
    game = new_game(plugins=[probe], world=tmp_path / "w.world")
    come_to_rest(game)
    assert probe.ticks == [((3, 70, 3), 60)]
    assert (game.voxels.state((7, 64, 0)), game.voxels.get((9, 65, 9))) == ("water[level=1]", "sand")


def test_all_waits_where_no_chunk_is_loaded(game, probe):
    for y in range(100, 200):
        game.voxels.set((500, y, 8), "glass")
    game.voxels.set((500, 64, 8), "probe")
    game.world.resource(BlockTicks).schedule((500, 64, 8))
    step(game, 30)
    assert (probe.ticks, probe.changes) == ([], [])
    assert len(game.world.resource(TickQueue).written[31, 0]) <= MAX_BOXES
    game.teleport((498, 64, 8))
    game.settle()
    step(game, 20)
    assert [cell for cell, _ in probe.ticks] == [(500, 64, 8)] and set(probe.changes) == {(500, 64, 8)}


def test_what_waits_for_a_far_chunk_is_not_saved_again_and_again(game):
    game.voxels.set((500, 100, 8), "glass")
    queue = game.world.resource(TickQueue)
    saved = copy.deepcopy(queue)
    step(game, 30)
    assert queue.written and queue == saved


def test_a_tick_waits_for_a_plugin_that_is_away(game, probe):
    game.voxels.set((3, 64, 3), "probe")
    game.world.resource(BlockTicks).schedule((3, 64, 3))
    app_of(game).remove_plugin("Probe")
    step(game, 30)
    assert probe.ticks == []
    app_of(game).add_plugin(probe)
    step(game, 20)
    assert [cell for cell, _ in probe.ticks] == [(3, 64, 3)]
