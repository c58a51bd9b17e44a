"""Long queues of block work are packed for a save, and none of the work is lost."""

import pytest
from block_steps import step
from build_steps import build, ids_in, run

from ecsworld import Blocks, BlockTicks
from ecsworld.block_ticks import shelving
from ecsworld.block_ticks.ticks import TickQueue

LOW, HIGH = (-20, 60, -20), (20, 75, 20)


def count(game, block):
    return int(game.voxels.read(LOW, HIGH).mask(block).sum())


@pytest.mark.parametrize("reopen", [False, True])
def test_ticks_keep_their_times_and_their_order(new_game, tmp_path, reopen):
    rung = []

    def mod(app):
        app.resource(Blocks).add("bell", "yellow", on_tick=lambda world, cell: rung.append(cell))

    game = new_game(plugins=[mod], world=tmp_path / "a.world")
    game.voxels.fill((-9, 70, -9), (9, 70, 9), "bell")
    cells = [(x, 70, z) for z in range(9, -10, -1) for x in range(-9, 10)]
    for number, cell in enumerate(cells):
        game.world.resource(BlockTicks).schedule(cell, (number + 1) / 60)
    game.save()
    assert not game.world.resource(TickQueue).scheduled
    if reopen:
        game.close()
        game = new_game(plugins=[mod], world=tmp_path / "a.world")
    assert game.world.resource(BlockTicks).remaining(cells[59]) == pytest.approx(1)
    step(game, 400)
    assert rung == cells


@pytest.mark.parametrize("reopen", [False, True])
def test_what_an_edit_sets_off_still_happens_and_is_undone_with_it(new_game, tmp_path, monkeypatch, reopen):
    monkeypatch.setattr(shelving, "FEW", 1)
    game = new_game(world=tmp_path / "a.world", radius=2)
    game.voxels.fill((-3, 64, -3), (3, 64, 3), "poppy")
    game.voxels.set((9, 64, 9), "sand")
    step(game, 60)
    before = ids_in(game, LOW, HIGH)
    build(game, "fill -18 63 -18 18 63 18 air")
    game.save()
    queue = game.world.resource(TickQueue)
    assert queue.shelved_loose and queue.shelved_boxes and not (queue.loose or queue.written)
    if reopen:
        game.close()
        game = new_game(world=tmp_path / "a.world", radius=2)
    step(game, 400)
    assert count(game, "poppy") == 0 and game.voxels.get((9, 63, 9)) == "sand"
    if not reopen:
        assert run(game, "undo") == "Undid filling with air." and (ids_in(game, LOW, HIGH) == before).all()
