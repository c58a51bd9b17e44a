"""Gravity and collision for entities with a Body."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.physics import physics

requires = ("ecsworld.voxels", "ecsworld.collision")


def setup(app: App) -> None:
    app.add_system(physics, Stage.FIXED_UPDATE)
