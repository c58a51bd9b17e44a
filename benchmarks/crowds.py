"""What crowds cost: the CPU time of a whole tick of the sandbox, with a player and no drawing."""

import argparse
import math
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import numpy as np
from entities import build_props, seconds_by_system
from harness import processor

from ecsworld import Mesh
from ecsworld.components import Animation, Body, NavAgent, Prop, Transform, Wander
from ecsworld.components.props import Fitting
from ecsworld.testing import Game
from ecsworld.warmup import LATER_GROUPS, warm_up

SHEEP = "ecsworld:sheep"
ROOM = 8
"""Blocks along a side."""


@contextmanager
def sandbox(reach: float) -> Iterator[Game]:
    with Game(terrain="flat", radius=math.ceil(reach / 16) + 1, draw=False) as game:
        game.settle()
        yield game


def rows_of(count: int, spacing: float) -> np.ndarray:
    """Feet in a square, about x = 0 and from z = 0 up."""
    side = math.ceil(math.sqrt(count))
    numbers = np.arange(count)
    return np.column_stack([(numbers % side - side / 2) * spacing, np.full(count, 64), numbers // side * spacing])


def measure(game: Game, ticks: int) -> tuple[float, str]:
    """The mean, and a line that has it with the slowest ticks and the dearest systems."""
    times, before = [], seconds_by_system(game.world)
    for _ in range(ticks):
        began = time.process_time()
        game.tick()
        times.append(1000 * (time.process_time() - began))
    spent = (seconds_by_system(game.world) - before).most_common(3)
    systems = ", ".join(f"{name} {1000 * seconds / ticks:.2f}" for name, seconds in spent)
    states = Counter(agent.state for _, (agent,) in game.world.query(NavAgent))
    mean = statistics.fmean(times)
    return mean, f"{mean:.2f} ms, 99th percentile {np.percentile(times, 99):.2f} ({systems}) {dict(states) or ''}"


def round_a_wall(count: int, _: Path | None) -> tuple[float, str]:
    """The player paces to and fro, so the routes are found again all the time."""
    side = 1.2 * math.sqrt(count)
    with sandbox(side + 12) as game:
        game.voxels.fill((-side / 3, 64, 5), (side / 3, 66, 5), "stone")
        for feet in rows_of(count, 1.2):
            game.world.spawn(Transform(np.add(feet, (0, 0, 8))), Body(), NavAgent(game.player))
        game.settle()
        pace(game)
        return measure(game, 900)


def pace(game: Game) -> None:
    player = game.world.get(game.player, Transform)

    def step() -> None:
        player.position.x = 4 * math.sin(next(ticks) / 60)
        tick()

    tick, ticks = game.tick, iter(range(10**9))
    game.tick = step


def in_rooms(count: int, model: Path | None) -> tuple[float, str]:
    """Twelve to a room. Each floor and each length of wall is a prop, and each side of a room has a doorway."""
    rooms = math.ceil(math.sqrt(count / 12))
    floor, wall = Mesh.box((ROOM, 0.2, ROOM)), Mesh.box((3.2, 3, 0.3))
    across = Mesh.box((0.3, 3, 3.2))
    with sandbox(rooms * ROOM / 2 + 4) as game:
        world, first = game.world, -(rooms // 2) * ROOM
        middles = [(first + x * ROOM, first + z * ROOM) for x, z in product(range(rooms), repeat=2)]
        for x, z in middles:
            world.spawn(Transform((x, 64.1, z)), Prop(floor))
            for side in (-2.4, 2.4):
                world.spawn(Transform((x + side, 65.7, z + ROOM / 2)), Prop(wall))
                world.spawn(Transform((x + ROOM / 2, 65.7, z + side)), Prop(across))
        for number in range(count):
            (x, z), place = middles[number // 12], number % 12
            feet = x + 1.6 * (place % 4) - 2.4, 64.2, z + 2 * (place // 4) - 2.5
            looks = (Prop(SHEEP), Animation("Walk")) if model is None else (Prop(model), Animation(0), Fitting(1.8))
            world.spawn(Transform(feet), Body(), NavAgent(game.player), *looks)
        game.teleport((0, 64.2, 0))
        build_props(game)
        pace(game)
        return measure(game, 900)


def at_rest(count: int, _: Path | None) -> tuple[float, str]:
    with sandbox(math.sqrt(count) / 2) as game:
        game.world.spawn_many(count, Transform(), Body(), Rests())
        with game.world.columns(Transform, Rests) as (_entities, (transform, _rests)):
            transform.position = rows_of(count, 1) - (0, 0, math.sqrt(count) / 2)
        game.tick(10)
        return measure(game, 600)


class Rests:
    pass


def on_one_spot(count: int, _: Path | None) -> tuple[float, str]:
    with sandbox(32) as game:
        game.world.spawn_many(count, Transform((6, 64, 6)), Prop(SHEEP), Wander())
        game.settle()
        return measure(game, 600)


CASES: dict[str, tuple[str, int, Callable[[int, Path | None], tuple[float, str]]]] = {
    "wall": ("agents walking to the player round a wall", 1000, round_a_wall),
    "rooms": ("animated agents in rooms made of props", 300, in_rooms),
    "rest": ("bodies at rest", 10_000, at_rest),
    "spot": ("sheep spawned on one spot", 100, on_one_spot),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"of {', '.join(CASES)}; all by default")
    parser.add_argument("--model", type=Path, help="an animated character for the rooms, in place of the sheep")
    options = parser.parse_args()
    warm_up(*LATER_GROUPS)
    print(processor())
    with sandbox(16) as game:
        print(f"With none: {measure(game, 600)[1]}")
    for name in options.cases or CASES:
        title, count, run = CASES[name]
        few, line = run(count, options.model)
        print(f"{count:,} {title}: {line}")
        many, line = run(10 * count, options.model)
        print(f"{10 * count:,}, {many / few:.1f} times: {line}")


if __name__ == "__main__":
    main()
