"""Kills a game at random moments while it edits and saves, and checks the world after each kill.

    python scripts/kill_saves.py [KILLS]

Each step of the game makes edits that follow from its number. So after a kill, the blocks and the entities must be
exactly those of the step that the world says it reached, and that must be no earlier than the last reported save.
"""

import argparse
import multiprocessing
import os
import random
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

from ecsworld import App, Voxels
from ecsworld.components import Transform
from ecsworld.launch import Launch, build_app
from ecsworld.sandbox import PARTS
from ecsworld.saves.saver import Saver

SIZE = (128, 48, 128)
BLOCKS = ("air", "stone", "glass", "bricks", "oak_planks", "lamp")
TOKENS = 20
KILLS_A_WORLD = 25
"""Then it starts a new one, so that kills also land while a file is being made."""
KEPT = ("core", "hierarchy", "voxels", "saving")


@dataclass
class Progress:
    steps: int = 0


@dataclass
class Token:
    step: int


def setup(app: App) -> None:
    app.add_resource(Progress(), saved=True)
    app.add_component(Token)


def open_game(path: Path) -> App:
    without = [part for part in PARTS if part not in KEPT]
    app = build_app(
        Launch(
            radius=1, terrain="void", plugins=[lambda app: app.add_plugin(setup, "killed")], world=path, without=without
        )
    )
    app.start()
    return app


def boxes(step: int) -> list[tuple[list[int], list[int], int]]:
    luck = random.Random(step)
    corners = [[luck.randrange(side - 12) for side in SIZE] for _ in range(3)]
    return [(low, [part + luck.randrange(12) for part in low], luck.randrange(len(BLOCKS))) for low in corners]


def play(path: Path, reports: Connection) -> None:
    parent, app = multiprocessing.parent_process(), open_game(path)
    world, saver, progress = app.world, app.resource(Saver), app.resource(Progress)
    saves, before = saver.saves, progress.steps
    reports.send(before)
    while parent is not None and parent.is_alive():
        progress.steps += 1
        for low, high, block in boxes(progress.steps):
            world.resource(Voxels).fill(low, high, BLOCKS[block])
        world.spawn(Token(progress.steps), Transform((progress.steps, 0, 0)))
        for entity, _ in world.query(Token)[:-TOKENS]:
            world.despawn(entity)
        app.tick(0.25)
        if random.random() < 0.05:
            saver.save()
            before = progress.steps
        if saver.saves != saves:
            # An autosave has finished, and it began no earlier than the one before it ended.
            reports.send(before)
            saves, before = saver.saves, progress.steps


def kill_once(path: Path) -> int:
    """Returns the last step that was reported saved."""
    context = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
    reports, sender = context.Pipe(duplex=False)
    game = context.Process(target=play, args=(path, sender))  # type: ignore[attr-defined]
    game.start()
    sender.close()
    try:
        reported: int = reports.recv()
        # Timed by the saves themselves, so that kills fall all over one on a disk of any speed.
        took = 0.03
        for _ in range(random.randrange(3)):
            began, reported = time.perf_counter(), reports.recv()
            took = time.perf_counter() - began
        time.sleep(random.uniform(0, 1.5 * took))
        if not game.is_alive():
            sys.exit("The game stopped by itself.")
    finally:
        game.kill()
        game.join()
    try:
        while True:
            reported = reports.recv()
    except (EOFError, OSError):
        return reported


def check(path: Path, reported: int, model: np.ndarray, modelled: int) -> int:
    """Brings the model up to the world's step, which it returns."""
    with closing(open_game(path)) as app:
        steps = app.resource(Progress).steps
        if steps < max(reported, modelled):
            sys.exit(f"Step {max(reported, modelled)} was reported saved, but the world is at step {steps}.")
        for low, high, block in (box for step in range(modelled + 1, steps + 1) for box in boxes(step)):
            model[tuple(slice(first, last + 1) for first, last in zip(low, high, strict=True))] = block
        region = app.resource(Voxels).read((0, 0, 0), [side - 1 for side in SIZE])
        if not np.array_equal(np.array([BLOCKS.index(name) for name in region.palette])[region.cells], model):
            sys.exit(f"The blocks are not those of step {steps}.")
        tokens = [(token.step, at.position.x) for _, (token, at) in app.world.query(Token, Transform)]
        if tokens != [(step, step) for step in range(1, steps + 1)][-TOKENS:]:
            sys.exit(f"The entities are not those of step {steps}.")
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kills", nargs="?", type=int, default=200)
    kills, interrupted, total = parser.parse_args().kills, 0, 0
    with tempfile.TemporaryDirectory() as folder:
        # Forked games then start with the code loaded.
        with closing(open_game(Path(folder, "warm.world"))) as app:
            app.tick()
        for kill in range(kills):
            if kill % KILLS_A_WORLD == 0:
                path, model, steps = Path(folder, f"{kill}.world"), np.zeros(SIZE, np.uint8), 0
            reported = kill_once(path)
            interrupted += any(Path(f"{path}-{end}").exists() for end in ("journal", "new"))
            reached = check(path, reported, model, steps)
            total, steps = total + reached - steps, reached
    print(f"{kills} kills, {interrupted} of them inside a transaction, over {total:,} saved steps: nothing was lost.")


if __name__ == "__main__":
    main()
