"""Undo and redo of building."""

import numpy as np
from support import hold, tap

from ecsworld import Commands, Hud
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.history import history
from ecsworld.history.history import History
from ecsworld.voxel.storage.store import VoxelStore


def said(game):
    return [message.text for message in game.world.resource(Hud).messages]


def test_the_keys_walk_back_and_forth_through_breaking_and_placing(game):
    voxels, log, torch = game.voxels, (0, 64, -2), (0, 65, -2)
    voxels.set(log, "oak_log[axis=x]")
    voxels.set(torch, "torch")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.5, -1))

    def now():
        return voxels.state(log), voxels.get(torch)

    states = [now()]
    tap(game, "mouse_left")
    states.append(now())
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -1.5))
    tap(game, "mouse_right")
    states.append(now())
    assert states == [("oak_log[axis=x]", "torch"), ("air", "air"), ("oak_planks", "air")]
    for key, state, message in [
        ("z", 1, "Undid placing oak_planks."),
        ("z", 0, "Undid breaking oak_log."),
        ("z", 0, "Nothing to undo."),
        ("y", 1, "Redid breaking oak_log."),
    ]:
        tap(game, key)
        assert (now(), said(game)) == (states[state], [message])
    hold(game, "ctrl", "shift", "z", ticks=1)
    game.tick()
    assert now() == states[2]
    game.world.resource(Hud).editing = True
    hold(game, "z", ticks=1)
    hold(game, "z", ticks=40)
    assert now() == states[0]


def test_what_has_changed_since_is_left_alone(game):
    run, voxels = game.world.resource(Commands).run, game.voxels

    def row():
        return [voxels.get((x, 63, 5)) for x in (-1, 0, 1)]

    run("fill -1 63 5 1 63 5 bricks")
    voxels.set((0, 63, 5), "glass")
    assert run("undo") == "Undid filling with bricks, but for 1 block that changed since."
    assert row() == ["grass", "glass", "grass"]
    assert run("redo") == "Redid filling with bricks." and row() == ["bricks", "glass", "bricks"]
    run("fill -1 63 5 1 63 5 air")
    voxels.set((0, 63, 5), "water")
    assert run("undo") == "Undid filling with air." and row() == ["bricks", "glass", "bricks"]
    voxels.fill((-1, 63, 5), (1, 63, 5), "stone")
    assert run("undo") == "Cannot undo filling with bricks: it has changed since." and row() == ["stone"] * 3
    run("fill -1 63 5 1 63 5 dirt")
    assert run("redo") == "Nothing to redo."


def test_undoing_a_dig_lifts_the_player_out(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 0, 0.49))
    tap(game, "mouse_left")
    game.tick(30)
    assert game.position.y == 63
    tap(game, "z")
    game.tick(5)
    assert game.position.y == 64 and game.voxels.get((0, 63, 0)) == "grass"


def test_undo_follows_sand_that_has_fallen(game):
    run, voxels = game.world.resource(Commands).run, game.voxels

    def column():
        return [voxels.get((3, y, 3)) for y in range(64, 69)]

    voxels.set((3, 64, 3), "poppy")
    run("fill 3 67 3 3 68 3 sand")
    game.tick(30)
    assert column() == ["sand", "sand", "air", "air", "air"]
    assert run("undo") == "Undid filling with sand." and column() == ["poppy", "air", "air", "air", "air"]
    run("redo")
    run("fill 3 64 3 3 64 3 air")
    game.tick(30)
    assert column() == ["sand", "air", "air", "air", "air"]
    assert run("undo") == "Undid filling with air." and column() == ["sand", "sand", "air", "air", "air"]
    voxels.set((3, 65, 3), "glass")
    run("undo")
    assert column() == ["poppy", "glass", "air", "air", "air"]


def test_the_oldest_steps_are_forgotten(game, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 20_000)
    steps, store, luck = game.world.resource(History), game.world.resource(VoxelStore), np.random.default_rng(0)
    for _ in range(20):
        with cause_scope(store):
            steps.begin("noise")
            store.write((0, 100, 0), luck.integers(1, 4, (16, 16, 16), np.uint16))
    assert 10_000 < steps.size <= 20_000
    monkeypatch.undo()
    for number in range(history.MAX_STEPS + 5):
        with cause_scope(store):
            steps.begin("one")
            store.set((0, 90, 0), 1 + number % 2)
    assert [steps.undo() for _ in range(history.MAX_STEPS + 5)].count("Undid one.") == history.MAX_STEPS
    game.world.resource(Commands).run("fill 0 80 0 0 80 0 stone")
    before = steps.size
    game.world.resource(Commands).run("fill -50 100 -50 49 199 49 stone")
    assert steps.size - before < 50_000
