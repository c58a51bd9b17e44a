"""The demo's frames by night at each quality level, and what lamps that move cost."""

import argparse
import math
import statistics
import time
from collections.abc import Callable

from harness import Subject, engine_only, machine

from ecsworld import Daytime
from ecsworld.components import Light, Transform
from ecsworld.core.settings import Settings
from ecsworld.launch import Launch
from ecsworld.paths import ASSETS
from ecsworld.render.graphics import LEVELS

VIEWS = {"hamlet": ((4, 68, -3), (6.5, 68, -20)), "cottage": ((-1.1, 67.4, -16.1), (-3.9, 68, -21))}
"""The feet, and a point to look at."""


def cpu_time(subject: Subject, frames: int, finish: bool, step: Callable[[], None]) -> float:
    """The median milliseconds of CPU in a frame: of all threads with finish, and else of the main one."""
    clock, times = time.process_time if finish else time.thread_time, []
    for _ in range(frames):
        step()
        began = clock()
        subject.measure(1, turn=0.05 * (-1) ** len(times), finish=finish)
        times.append(1000 * (clock() - began))
    return statistics.median(times)


def report(subject: Subject, name: str, frames: int, step: Callable[[], None] = lambda: None) -> None:
    for quality in LEVELS:
        subject.world.resource(Settings).quality = quality
        subject.run.picture()
        whole = cpu_time(subject, frames, True, step)
        with engine_only():
            engine = cpu_time(subject, 20 * frames, False, step)
        print(f"{name}, {quality}: whole frame {whole:.0f} ms, engine only {engine:.2f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=13)
    frames = parser.parse_args().frames
    subject = Subject(Launch(scene=ASSETS / "demo" / "scene.toml", radius=6, size=(640, 360)), None)
    print(machine())
    clock = subject.world.resource(Daytime)
    clock.hours, clock.day_length = 0, 0
    for name, view in VIEWS.items():
        subject.run.teleport(*view)
        subject.load()
        report(subject, name, frames)

    subject.run.teleport(*VIEWS["hamlet"])
    places, turns = [Transform() for _ in range(32)], iter(range(10**9))
    for place in places:
        subject.world.spawn(Light("orange", range=6), place)

    def circle() -> None:
        turn = next(turns) / 120
        for number, place in enumerate(places):
            radius = 3 + number / 4
            place.position = 6 + radius * math.cos(turn + number), 69, -14 + radius * math.sin(turn + number)

    circle()
    report(subject, "hamlet with 32 moving lamps", frames, circle)
    subject.run.close()


if __name__ == "__main__":
    main()
