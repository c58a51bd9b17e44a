"""Writing many blocks: how long the call takes, and the frames in which they are lit and meshed."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from harness import FOREST, Subject, engine_only, machine, summary

from ecsworld import Region, Voxels
from ecsworld.core.pending_work import PendingWork
from ecsworld.launch import Launch

ROUNDS = 5
EYE = np.array(FOREST[0], int)
LOW = EYE + np.array([-50, -50, -105])
HIGH = LOW + 99
"""100 x 100 x 100 blocks, in view."""
FRAME = 1 / 60


def milliseconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - began)


def frame(subject: Subject) -> None:
    subject.measure(1, turn=0)
    time.sleep(max(FRAME - subject.frames[-1] / 1000, 0))


def report(subject: Subject, title: str, write: Callable[[], object], restore: Callable[[], object]) -> None:
    calls = []
    subject.forget()
    for _ in range(ROUNDS):
        calls.append(milliseconds(write))
        frame(subject)
        while subject.world.resource(PendingWork).total:
            frame(subject)
        restore()
        subject.load()
    frames = subject.frames
    print(f"{title}: returns in {statistics.median(calls):.1f} ms, shown in {len(frames) / ROUNDS:.0f} frames")
    print(f"  {summary(frames)}, worst {max(frames):.2f}; {subject.slowest_systems(3)}")


def single_blocks(subject: Subject, voxels: Voxels) -> None:
    """300 blocks a frame, in a patch of about nine chunks."""
    places, calls = np.random.default_rng(0), []
    subject.forget()
    for _ in range(120):
        cells = (places.integers(0, (40, 2, 40), (300, 3)) + EYE - (20, 5, 50)).tolist()
        began = time.perf_counter()
        for number, cell in enumerate(cells):
            voxels.set(cell, "glass" if number & 1 else "air")
        calls.append(1e6 * (time.perf_counter() - began) / len(cells))
        frame(subject)
    print(f"Voxels.set, 300 a frame: {statistics.median(calls):.1f} us each\n  {summary(subject.frames)}")


def main() -> None:
    subject = Subject(Launch(radius=12, quality="low", size=(320, 180)))
    print(machine())
    subject.load()
    voxels = subject.world.resource(Voxels)
    print(f"Reading 100 x 100 x 100: {milliseconds(partial(voxels.read, LOW, HIGH)):.1f} ms")
    restore = partial(voxels.write, LOW, voxels.read(LOW, HIGH))
    ball = Region((100, 100, 100))
    ball[ball.distance((50, 50, 50)) < 50] = "bricks"
    with engine_only():
        for block in ("stone", "air"):
            report(subject, f"Filling it with {block}", partial(voxels.fill, LOW, HIGH, block), restore)
        report(subject, "Writing a ball into it", partial(voxels.write, LOW, ball), restore)
        single_blocks(subject, voxels)
    subject.run.close()


if __name__ == "__main__":
    main()
