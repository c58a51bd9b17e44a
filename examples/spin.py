"""A component and a system: whatever has a Spin turns about its y axis.

Run it with: ecsworld play --plugin examples/spin.py
"""

from dataclasses import dataclass

from pyglm import glm

from ecsworld import App, Stage, Vec3, World
from ecsworld.components import Transform


@dataclass
class Spin:
    degrees_per_second: float = 90.0


def spin(world: World, dt: float) -> None:
    for _, (transform, rate) in world.query(Transform, Spin):
        turn = glm.angleAxis(glm.radians(rate.degrees_per_second * dt), Vec3(0, 1, 0))
        transform.rotation = turn * transform.rotation


def setup(app: App) -> None:
    app.add_component(Spin)  # usable in scene files
    app.add_system(spin, Stage.UPDATE)  # also before=, after=: a system, or its name
