"""Gravity and collision for entities with a Body."""

from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.bodies.footfalls import footfalls
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.bodies.unburying import unbury_bodies
from ecsworld.systems.collision.riding import riding
from ecsworld.systems.hierarchy.transforms import transforms

requires = ("ecsworld.collision",)


def setup(app: App) -> None:
    app.add_system(physics, Stage.FIXED_UPDATE)
    app.add_system(footfalls, Stage.FIXED_UPDATE, after=physics)
    app.add_system(unbury_bodies, Stage.TRANSFORM, after=riding, before=transforms)
