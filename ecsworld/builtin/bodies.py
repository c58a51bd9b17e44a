"""Gravity and collision for entities with a Body."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.footfalls import footfalls
from ecsworld.systems.physics import physics

requires = ("ecsworld.collision",)


def setup(app: App) -> None:
    app.add_system(physics, Stage.FIXED_UPDATE)
    app.add_system(footfalls, Stage.FIXED_UPDATE, after=physics)
