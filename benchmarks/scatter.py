"""What a scene with 100,000 scattered trees costs: opening it, its engine-only frame, and despawning them."""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from harness import Subject, engine_only, processor, summary

from ecsworld.components import Prop, Transform
from ecsworld.launch import Launch
from ecsworld.render.props.queue import SolidProps
from ecsworld.testing import Game

TREE = Path(__file__).resolve().parents[1] / "examples" / "dungeon" / "models" / "tree.glb"
RADIUS, SIZE = 12, (320, 180)
ROUNDS, FRAMES = 7, 60
STEP = 0.08
"""Blocks a frame, which is a walk."""


def timed(step: Callable[[], object]) -> str:
    began, cpu = time.perf_counter(), time.thread_time()
    step()
    return f"{time.perf_counter() - began:.2f} s ({time.thread_time() - cpu:.2f} of the main thread's CPU time)"


def in_a_test(scene: Path) -> str:
    Game(radius=1).close()  # Imports and kernels are no cost of the scene.
    games: list[Game] = []
    ready = timed(lambda: (games.append(Game(scene, seed=0, size=SIZE)), games[0].settle()))
    with games[0] as game:
        props = [entity for entity, _ in game.world.query(Prop)]
        gone = timed(lambda: (game.world.despawn_many(props), game.settle()))
    return f"A Game with {len(props):,} props is ready in {ready}, and despawns them in {gone}"


def opened(scene: Path) -> Subject:
    """As in a window, with time budgets. The eye is over the start, and looks across the land."""
    subject = Subject(Launch(seed=0, radius=RADIUS, quality="high", size=SIZE, scene=scene), None)
    subject.run.tick()
    x, y, z = subject.world.get(subject.run.player(), Transform).position
    subject.run.teleport((x, y + 15, z), (x, y, z - 100))
    subject.load()
    return subject


def frame(subject: Subject, walks: bool) -> tuple[float, float]:
    """The mean of a round in milliseconds: by the clock, and of the main thread's CPU time."""
    subject.forget()
    cpu = time.thread_time()
    place = subject.world.get(subject.run.player(), Transform)
    with engine_only():
        for _ in range(FRAMES):
            if walks:
                place.position.x += STEP
            subject.measure(1, turn=0.5 * walks)
    return subject.mean, 1000 * (time.thread_time() - cpu) / FRAMES


def frames(bare: Path, wooded: Path) -> None:
    subjects: list[Subject] = []
    for scene in (bare, wooded):
        print(f"{scene.stem}, as in a window: ready in {timed(lambda scene=scene: subjects.append(opened(scene)))}")
    for walks in (False, True):
        rounds = [[frame(subject, walks) for subject in subjects] for _ in range(ROUNDS)]
        clock, cpu = np.median(np.diff(rounds, axis=1), axis=0)[0]
        doing = "Walking and turning" if walks else "Standing"
        print(f"{doing}, the props add {clock:.2f} ms to an engine-only frame ({cpu:.2f} of CPU time)")
        for subject in subjects:
            in_view = len(subject.world.resource(SolidProps).rows)
            print(f"  {in_view:,} primitives in view: {summary(subject.frames)}; {subject.slowest_systems()}")
    for subject in subjects:
        subject.run.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--radius", type=float, default=1000, help="Of the scatter")
    parser.add_argument("--model", type=Path, default=TREE)
    arguments = parser.parse_args()
    print(processor())
    with tempfile.TemporaryDirectory() as folder:
        bare, wooded = Path(folder, "bare.toml"), Path(folder, "wooded.toml")
        bare.write_text("", encoding="utf-8")
        wooded.write_text(
            f"[[props]]\nmodel = {json.dumps(str(arguments.model.resolve()))}\nposition = [0, 0]\nheight = [5, 9]\n"
            f"scatter = {{ count = {arguments.count}, radius = {arguments.radius}, spacing = 2 }}\n",
            encoding="utf-8",
        )
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
            for scene in (bare, wooded):
                print(fresh.submit(in_a_test, scene).result())
        frames(bare, wooded)


if __name__ == "__main__":
    main()
