"""What many entities cost: moving them, spawning them and saving them. With --pybevy, it times PyBevy in turn."""

import argparse
import gc
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from harness import Subject, engine_only, machine, processor, summary

from ecsworld import App, Entity, Mesh, Vec3, World, packed
from ecsworld.components import Prop, Transform
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.schedule import Schedule
from ecsworld.launch import Launch
from ecsworld.render.props.queue import SolidProps
from ecsworld.saves.saver import Saver
from ecsworld.testing import Game

COUNT, SAVED = 100_000, 20_000
ROUNDS, TICKS = 7, 30
MODEL = Mesh.box((0.3, 0.2, 0.4))
LOW, HIGH = (-60, 70, -180), (60, 110, -100)
"""The crowd's box, all of which is in view from PLACE."""
PLACE = (0.0, 90.0, 0.0), (0.0, 90.0, -100.0)


@packed
@dataclass
class Velocity:
    value: Vec3 = field(default_factory=Vec3)


@dataclass
class Health:
    points: int = 10
    most: float = 10.0


def by_columns(world: World, dt: float) -> None:
    with world.columns(Transform, Velocity) as (_, (transform, velocity)):
        transform.position += velocity.value * dt


def by_objects(world: World, dt: float) -> None:
    for _, (transform, velocity) in world.query(Transform, Velocity):
        transform.position += velocity.value * dt


def setup(app: App) -> None:
    app.add_component(Velocity)
    app.add_component(Health)


def spawn_crowd(world: World, count: int, *more: object) -> list[Entity]:
    entities, numbers = world.spawn_many(count, Transform(), Velocity(), *more), np.random.default_rng(0)
    with world.columns(Transform, Velocity) as (_, (transform, velocity)):
        transform.position = numbers.uniform(LOW, HIGH, (count, 3))
        velocity.value = numbers.uniform(-2, 2, (count, 3))
    return entities


@contextmanager
def undrawn(**options: object) -> Iterator[Game]:
    """The whole sandbox with a player, not drawn."""
    with Game(terrain="flat", radius=2, draw=False, plugins=[setup], **options) as game:
        game.settle()
        yield game


def build_props(game: Game) -> float:
    began = time.perf_counter()
    game.tick()
    while game.world.resource(PendingWork).total:
        game.tick()
    gc.collect()
    return time.perf_counter() - began


def timed(step: Callable[[], object], times: int = TICKS) -> tuple[float, float]:
    """Milliseconds for each: by the clock, and of CPU time on all threads."""
    began, cpu = time.perf_counter(), time.process_time()
    for _ in range(times):
        step()
    return 1000 * (time.perf_counter() - began) / times, 1000 * (time.process_time() - cpu) / times


def medians(rounds: list[tuple[float, float]]) -> str:
    clock, cpu = map(statistics.median, zip(*rounds, strict=True))
    return f"{clock:.2f} ms ({cpu:.2f} of CPU time)"


def with_system(game: Game, system: Callable[[World, float], object]) -> Callable[[], None]:
    def step() -> None:
        system(game.world, 1 / 60)
        game.tick()

    return step


def seconds_by_system(world: World) -> Counter[str]:
    return Counter({each.name: each.seconds for stage in world.resource(Schedule).order().values() for each in stage})


def ticks(pybevy: Path | None) -> None:
    with undrawn() as game, ExitStack() as stack:
        world, empty = game.world, [timed(game.tick) for _ in range(ROUNDS)]
        crowd = spawn_crowd(world, COUNT, Prop(MODEL))
        print(f"{COUNT:,} props are built in {build_props(game):.1f} s")
        print(f"A tick with none: {medians(empty)}; with them still: {medians([timed(game.tick) for _ in empty])}")
        peer = None
        if pybevy is not None:
            command = [pybevy, Path(__file__).with_name("pybevy_peer.py"), str(COUNT), str(TICKS)]
            peer = stack.enter_context(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            )
        ours, theirs, before = [], [], seconds_by_system(world)
        for _ in range(ROUNDS):
            if peer is not None:
                print(file=peer.stdin, flush=True)
                theirs.append(tuple(map(float, peer.stdout.readline().split())))
            ours.append(timed(with_system(game, by_columns)))
        spent = (seconds_by_system(world) - before).most_common(3)
        print(f"Moved by columns: {medians(ours)}" + (f"; PyBevy {medians(theirs)}" if theirs else ""))
        print("  " + ", ".join(f"{name} {1000 * seconds / ROUNDS / TICKS:.2f}" for name, seconds in spent))
        print(f"Moved by a loop over query: {medians([timed(with_system(game, by_objects), 2) for _ in empty])}")

        def churn(world: World, dt: float) -> None:
            for _ in range(10):
                at = choices.randrange(COUNT)
                world.despawn(crowd[at])
                crowd[at] = world.spawn(Transform(LOW), Velocity(), Prop(MODEL))
            world.query(Transform, Velocity)

        choices = random.Random(0)
        print(f"10 spawns, 10 despawns and a query: {medians([timed(lambda: churn(world, 0)) for _ in empty])}")
        game.tick()
        print(f"  with the tick that builds those props: {medians([timed(with_system(game, churn)) for _ in empty])}")


def frames() -> None:
    subject = Subject(Launch(radius=12, quality="high", size=(320, 180), terrain="flat"), PLACE)
    print(machine())
    spawn_crowd(subject.world, COUNT, Prop(MODEL))
    subject.load()
    for title in ("still", "moved by columns"):
        with engine_only():
            subject.measure(TICKS, turn=0.0)
            subject.forget()
            subject.measure(ROUNDS * TICKS, turn=0.0)
        print(f"An engine-only frame, {title}: {summary(subject.frames)}")
        print(f"  {len(subject.world.resource(SolidProps).rows):,} in view; {subject.slowest_systems(7)}")
        if title == "still":
            subject.run.app.add_system(by_columns)
    subject.run.close()


def spawning() -> None:
    for second in (Velocity(), Health(), Prop(MODEL)):
        rounds = []
        for _ in range(3):
            with undrawn() as game:
                gc.collect()
                began = time.perf_counter()
                game.world.spawn_many(COUNT, Transform(), second)
                gc.collect(1)  # What the collector would soon spend on the new objects.
                rounds.append(1e6 * (time.perf_counter() - began) / COUNT)
        print(f"spawn_many, Transform and {type(second).__name__}: {statistics.median(rounds):.2f} us each")


def saving() -> None:
    for title, moving in (("packed and all changed", True), ("plain and none changed", False)):
        with tempfile.TemporaryDirectory() as folder:
            with undrawn(world=Path(folder) / "a.world") as game:
                world, saver = game.world, game.world.resource(Saver)
                if moving:
                    spawn_crowd(world, SAVED, Prop(MODEL))
                else:
                    world.spawn_many(SAVED, Transform(LOW), Health(), Prop(MODEL))
                build_props(game)
                pauses, writes = [], []
                for _ in range(ROUNDS + 1):
                    with_system(game, by_columns)()
                    pauses.append(timed(saver._begin, 1)[0])
                    writes.append(timed(saver._finish, 1)[0])
            began = time.perf_counter()
            with undrawn(world=Path(folder) / "a.world") as game:
                opening = time.perf_counter() - began
        print(
            f"An autosave of {SAVED:,} props, {title}: a pause of {statistics.median(pauses[1:]):.1f} ms, and"
            f" {statistics.median(writes[1:]):.0f} on the save thread. The first pauses for {pauses[0]:.0f}."
            f" Opening that world takes {opening:.1f} s"
        )


def resident() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


def one_size(count: int, with_props: bool) -> None:
    with undrawn() as game:
        gc.collect()
        before = resident()
        spawn = timed(lambda: spawn_crowd(game.world, count, *[Prop(MODEL)] * with_props), 1)[0]
        build_props(game)
        tick = statistics.median(timed(with_system(game, by_columns), 10)[0] for _ in range(ROUNDS))
        print(spawn, tick, (resident() - before) / 1e6)


def scaling() -> None:
    """Each size has a process of its own, so that its memory is its own. It needs Linux."""
    for title, flags in (("entities", []), ("props", ["--props"])):
        runs = [[sys.executable, __file__, "--one-size", str(count), *flags] for count in (COUNT, 10 * COUNT)]
        small, large = (map(float, subprocess.check_output(run, text=True).split()) for run in runs)
        for name, one, ten in zip(("spawning, ms", "a tick by columns, ms", "memory, MB"), small, large, strict=True):
            print(f"{COUNT:,} and {10 * COUNT:,} {title}, {name}: {one:.1f} and {ten:.1f}, or {ten / one:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="Any of ticks, frames, spawning, saving and scaling. All by default")
    parser.add_argument("--pybevy", type=Path, help="A Python 3.12 that has PyBevy")
    parser.add_argument("--one-size", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--props", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one_size:
        return one_size(arguments.one_size, arguments.props)
    parts = {"ticks": lambda: ticks(arguments.pybevy), "frames": frames, "spawning": spawning, "saving": saving}
    parts["scaling"] = scaling
    print(processor())
    for name in arguments.parts or parts:
        parts[name]()
    return None


if __name__ == "__main__":
    main()
