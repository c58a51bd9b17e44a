"""Gravity and collision for entities with a Body."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.footfalls import footfalls
from ecsworld.systems.physics import physics
from ecsworld.systems.riding import riding
from ecsworld.systems.transforms import transforms
from ecsworld.systems.unburying import unbury_bodies

requires = ("ecsworld.collision",)


def setup(app: App) -> None:
    app.add_system(physics, Stage.FIXED_UPDATE)
    app.add_system(footfalls, Stage.FIXED_UPDATE, after=physics)
    app.add_system(unbury_bodies, Stage.TRANSFORM, after=riding, before=transforms)
