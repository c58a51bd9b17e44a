"""The CPU time of a whole tick, with no drawing, among rigid boxes that fall, land, float and sleep."""

import argparse
import math
import statistics
import time

import numpy as np
from harness import processor

from ecsworld import App, Collided, Mesh
from ecsworld.components import Prop, RigidBody, Transform
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies
from ecsworld.testing import Game

SPACING, GROUND, ROUNDS = 2, 64, 3
EXTRAS = {"into water": "water", "with a handler of Collided": "handler"}


def ticks(game: Game, count: int) -> float:
    """The mean, in milliseconds. It counts every thread."""
    start = time.process_time()
    game.tick(count)
    return (time.process_time() - start) / count * 1000


def handle_hits(app: App) -> None:
    app.on(Collided, lambda world, event: None)


def measure(count: int, *, water: bool = False, handler: bool = False) -> dict[str, float]:
    side = math.ceil(math.sqrt(count))
    reach = side * SPACING // 2 + 8
    with Game(terrain="flat", radius=reach // 16 + 1, draw=False, plugins=[handle_hits] * handler) as game:
        world, random = game.world, np.random.default_rng(0)
        game.teleport((0.5, GROUND, 0.5))
        if water:
            game.voxels.fill((-reach, GROUND - 4, -reach), (reach, GROUND - 1, reach), "water")
        game.settle()
        game.tick(60)
        times = {"with none": ticks(game, 200)}
        world.spawn_many(count, Transform(), Prop(Mesh.box(0.8)), RigidBody())
        with world.columns(Transform, RigidBody) as (_, (transform, rigid)):
            x, z = (np.array(np.divmod(np.arange(count), side)) - side // 2) * SPACING + 1.5
            transform.position = np.column_stack([x, GROUND + random.uniform(16, 24, count), z])
            rigid.spin = random.uniform(-2, 2, (count, 3))
        game.settle()
        times |= {"first tick": ticks(game, 1), "falling": ticks(game, 59), "landing": ticks(game, 60)}
        for _ in range(100):
            if len(world.resource(RigidBodies).swept_boxes(moved_only=True)[0]):
                game.tick(30)
        return times | {"asleep": ticks(game, 200)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[1_000, 10_000])
    counts = parser.parse_args().counts
    print(f"{processor()}. Milliseconds a tick: the median of {ROUNDS} runs.")
    cases = [(f"{count:,} boxes", count, {}) for count in counts]
    cases += [(f"{counts[0]:,} {name}", counts[0], {key: True}) for name, key in EXTRAS.items()]
    for name, count, options in cases:
        runs = [measure(count, **options) for _ in range(ROUNDS)]
        print(f"{name}:", ", ".join(f"{key} {statistics.median(run[key] for run in runs):.2f}" for key in runs[0]))


if __name__ == "__main__":
    main()
