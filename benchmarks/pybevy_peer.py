"""PyBevy's side of entities.py, which runs this in a Python that has PyBevy. Each line read times one round."""

import sys
import time
from dataclasses import dataclass

import numpy as np
from pybevy.app import App, MinimalPlugins, Startup, Update
from pybevy.decorators import component
from pybevy.ecs import Commands, Component, Mut, View
from pybevy.transform import Transform, TransformPlugin

COUNT, TICKS = map(int, sys.argv[1:])
STEP = 1 / 60


@component
@dataclass
class Velocity(Component):
    x: float = 1.0
    y: float = 0.5
    z: float = 2.0


def spawn(commands: Commands) -> None:
    places = np.random.default_rng(0).uniform(-100, 100, (COUNT, 3)).astype(np.float32)
    commands.spawn_batch(Transform.from_numpy(translation=places), Velocity())


def fly(view: View[tuple[Mut[Transform], Velocity]]) -> None:
    transform, velocity = view.column_mut(Transform), view.column(Velocity)
    transform.translation.x += velocity.x * STEP
    transform.translation.y += velocity.y * STEP
    transform.translation.z += velocity.z * STEP


def main() -> None:
    app = App().add_plugins(MinimalPlugins(), TransformPlugin()).add_systems(Startup, spawn).add_systems(Update, fly)
    app.initialize()
    app.update()
    for _ in sys.stdin:
        began, cpu = time.perf_counter(), time.process_time()
        for _ in range(TICKS):
            app.update()
        print(1000 * (time.perf_counter() - began) / TICKS, 1000 * (time.process_time() - cpu) / TICKS, flush=True)


if __name__ == "__main__":
    main()
