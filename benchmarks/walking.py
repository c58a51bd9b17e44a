"""What a body's step among blocks costs: the CPU time of the kernel alone, for bodies that walk on flat grass."""

import time

import numpy as np
from harness import processor

from ecsworld.bodies.stepper import step
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, Transform
from ecsworld.core.time import STEP
from ecsworld.testing import Game

COUNT, STEPS = 10_000, 400


def main() -> None:
    print(processor())
    random, times = np.random.default_rng(0), []
    with Game(terrain="flat", radius=4, draw=False) as game:
        game.settle()
        for x, z, east, south in random.uniform((-30, -30, -2, -2), (30, 30, 2, 2), (COUNT, 4)):
            game.world.spawn(Transform((x, 64, z)), Body(velocity=(east, 0, south)))
        game.tick(5)
        for _ in range(STEPS):
            awake, _ = game.world.resource(Bodies).update()
            start = time.thread_time()
            step(game.world, awake, STEP)
            times.append((time.thread_time() - start) / len(awake) * 1e9)
    print(f"{COUNT:,} walking bodies: {np.median(times):.0f} ns each a step, and {min(times):.0f} at best")


if __name__ == "__main__":
    main()
