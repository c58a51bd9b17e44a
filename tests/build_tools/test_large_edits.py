"""Edits that are spread over frames."""

import numpy as np
import pytest
from build_steps import build, ids_in, run
from support import tap

from ecsworld import BlockEntities, Time
from ecsworld.components import AtBlock, Name
from ecsworld.components.signs import Sign
from ecsworld.history import history, jobs
from ecsworld.history.jobs import EditJobs
from ecsworld.saves.saver import Saver
from ecsworld.voxel.storage.store import VoxelStore

LOW, HIGH = (-50, 60, -50), (60, 100, 60)
SELECT = "select -40 66 -40 39 85 39"


def busy(game):
    return game.world.resource(EditJobs).busy


def count(game, block):
    return int(game.voxels.read(LOW, HIGH).mask(block).sum())


def test_a_large_edit_shows_its_progress_and_then_its_answer(game):
    assert run(game, SELECT, "set bricks") == "Started filling with bricks."
    game.world.resource(Time).paused = True
    shown, counts = [], []
    while busy(game):
        game.tick()
        shown.append(game.hud_text())
        counts.append(count(game, "bricks"))
    percents = [int(text.removeprefix("Filling with bricks: ").removesuffix("%")) for text in shown[:-1]]
    assert len(percents) > 1 and percents == sorted(percents) and percents[-1] > 50
    assert shown[-1] == "Filled 128,000 blocks with bricks." and counts == sorted(counts)
    assert run(game, "undo") == "Started undoing."
    game.settle()
    assert count(game, "bricks") == 0 and run(game, "undo") == "Nothing to undo."


def test_commands_wait_their_turn_with_the_selection_that_they_were_given(game):
    run(game, SELECT, "set bricks", "copy", "select 0 70 0 0 70 0")
    game.tick()
    assert run(game, "set glass") == "Queued filling with glass."
    run(game, "rotate 90", "paste 0 250 0", "paste -40 81 -40", "set clay", "undo")
    game.settle()
    assert (count(game, "bricks"), count(game, "glass")) == (80 * 80 * 35 - 1, 1)
    assert "y = 269 is out of range" in game.hud_text()


def test_a_player_can_build_meanwhile_but_not_in_the_box(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, -1.5))
    run(game, "fill -60 40 -2 60 63 -80 bricks")
    tap(game, "mouse_left")
    assert busy(game) and count(game, "air") == 111 * 111 * 37
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.5, 2.5))
    tap(game, "mouse_left")
    assert busy(game) and count(game, "air") == 111 * 111 * 37 + 1
    game.settle()
    assert run(game, "undo") == "Undid breaking grass."
    build(game, "undo")
    assert count(game, "bricks") == 0


def test_a_plugins_write_between_slices_is_no_part_of_the_step(game):
    run(game, SELECT, "set bricks")
    game.tick(2)
    game.voxels.set((0, 90, 0), "glass")
    build(game, "undo")
    assert (count(game, "bricks"), count(game, "glass")) == (0, 1)


def test_nothing_falls_until_the_edit_and_its_undo_are_whole(game):
    before = ids_in(game, LOW, HIGH)
    run(game, SELECT, "set sand")
    while busy(game):
        assert not game.voxels.read((-9, 65, -9), (9, 65, 9)).mask("sand").any()
        game.tick()
    game.tick(60)
    assert game.voxels.read((-40, 65, -40), (39, 65, 39)).mask("sand").any()
    run(game, "undo")
    while busy(game):
        game.tick()
    game.tick(30)
    assert (ids_in(game, LOW, HIGH) == before).all()


@pytest.mark.parametrize("ticks", [0, 1, 2])
def test_closing_finishes_a_move(new_game, tmp_path, ticks):
    game = new_game(world=tmp_path / "a.world")
    build(game, SELECT, "set bricks,clay,air", "setblock 39 70 39 bricks")
    game.world.resource(BlockEntities).at((39, 70, 39), Name("far"))
    before = ids_in(game, (-40, 66, -40), (39, 85, 39))
    run(game, "move 7 east")
    game.tick(ticks)
    assert busy(game)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    assert (ids_in(game, (-33, 66, -40), (46, 85, 39)) == before).all()
    assert not ids_in(game, (-40, 66, -40), (-34, 85, 39)).any()
    assert game.world.get(game.world.resource(BlockEntities).find((46, 70, 39)), Name) == Name("far")


def test_a_save_that_is_asked_for_finishes_the_edit_and_an_autosave_does_not(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    run(game, SELECT, "set bricks")
    game.world.resource(Saver).autosave(60)
    assert busy(game)
    game.save()
    assert count(game, "bricks") == 128_000 and not game.world.resource(VoxelStore).edits.unsaved


@pytest.mark.parametrize(("way", "step"), [("east", 7), ("west", -7)])
def test_in_mid_move_every_block_is_in_its_old_place_or_its_new(game, way, step):
    build(game, SELECT, "set bricks,clay,glass")
    before = ids_in(game, (-40, 66, -40), (39, 85, 39))
    run(game, f"move 7 {way}")
    while busy(game):
        game.tick()
        old, new = (ids_in(game, (x - 40, 66, -40), (x + 39, 85, 39)) for x in (0, step))
        assert ((old == before) | (new == before)).all()


def test_a_step_past_the_historys_limits_is_still_undone_whole(game, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 5000)
    monkeypatch.setattr(history, "MAX_SIDE_EFFECT_BYTES", 1000)
    before = ids_in(game, LOW, HIGH)
    build(game, "setblock 0 99 0 air", SELECT, "set bricks,clay,glass")
    after = ids_in(game, LOW, HIGH)
    for line, expected in (("undo", before), ("redo", after), ("undo", before)):
        build(game, line)
        assert (ids_in(game, LOW, HIGH) == expected).all()


@pytest.mark.slow
def test_no_tick_writes_much_of_eight_million_blocks(game):
    written = [0]
    game.world.resource(VoxelStore).after_write.append(
        lambda low, high: written.append(written.pop() + np.prod(np.subtract(high, low) + 1))
    )
    for line in ("fill 1000 56 0 1199 255 199 70%stone,30%bricks", "undo"):
        run(game, line)
        while busy(game):
            written.append(0)
            game.tick()
    assert sum(written) == 16_000_000 and max(written) < 250_000
    assert game.voxels.get((1100, 63, 100)) == "grass" and game.voxels.get((1199, 255, 199)) == "air"


@pytest.mark.parametrize("way", ["up", "down"])
def test_a_tall_move_keeps_its_doors_and_signs(game, way):
    """It is cut into an upper and a lower slice."""
    for y in range(70, 240, 3):
        game.voxels.set((1, y, 1), "oak_door")
        game.voxels.set((2, y, 1), "sign")
        game.world.resource(BlockEntities).at((2, y, 1), Sign(str(y)))
    before, rise = ids_in(game, (0, 70, 0), (15, 240, 15)), 1 if way == "up" else -1
    build(game, "select 0 70 0 15 240 15", f"move {way} -s", "copy", "paste 20 70 0")
    for x, y in ((0, 70 + rise), (20, 70)):
        assert (ids_in(game, (x, y, 0), (x + 15, y + 170, 15)) == before).all()
    signs = {at.position: sign.text for _, (at, sign) in game.world.query(AtBlock, Sign)}
    assert signs == {cell: str(y) for y in range(70, 240, 3) for cell in ((2, y + rise, 1), (22, y, 1))}
    assert len({id(sign) for _, (sign,) in game.world.query(Sign)}) == len(signs)


@pytest.mark.parametrize("seed", range(4))
def test_any_series_of_edits_is_undone_and_redone_exactly(new_game, monkeypatch, seed):
    """With blocks that join and pair across the borders of chunks, and a frame after every slice."""
    monkeypatch.setattr(jobs, "COST_AT_ONCE", 0)
    monkeypatch.setattr(jobs, "COST_A_FRAME", 1)
    game, luck = new_game(), np.random.default_rng(seed)
    blocks = ["oak_fence", "glass_pane", "stone", "air", "stone_brick_wall", "oak_door", "bed", "bed[facing=east]"]
    blocks += [f"oak_stairs[facing={side}]" for side in ("north", "east", "west")]
    seen = [ids_in(game, (-30, 64, -30), (30, 99, 30))]
    for _ in range(12):
        low, way = luck.integers((-4, 78, -4), (0, 82, 0)), luck.choice(["north", "east", "up", "west"])
        run(game, "select {} {} {} {} {} {}".format(*low, *low + luck.integers(1, 7, 3)))
        mix = ",".join(luck.choice(blocks, 3))
        edits = [f"set {mix}", f"walls {mix}", f"move 1 {way}", f"stack {way}", "cut", "paste -3 80 -2"]
        build(game, "copy", "rotate 90", luck.choice(edits if len(seen) > 1 else edits[:1]))
        if ((now := ids_in(game, (-30, 64, -30), (30, 99, 30))) != seen[-1]).any():
            seen.append(now)
    for line, expected in [*(("undo", ids) for ids in seen[-2::-1]), *(("redo", ids) for ids in seen[1:])]:
        build(game, line)
        assert (ids_in(game, (-30, 64, -30), (30, 99, 30)) == expected).all()
        assert "changed since" not in game.hud_text()
