"""Props that wander about."""

from ecsworld.app import App
from ecsworld.components.wander import Wander
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.physics import physics
from ecsworld.systems.wandering import wander_removed, wandering

requires = ("ecsworld.voxels", "ecsworld.bodies")


def setup(app: App) -> None:
    app.add_component(Wander)
    app.on_remove(Wander, wander_removed)
    app.add_system(wandering, Stage.FIXED_UPDATE, before=physics)
