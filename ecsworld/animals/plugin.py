"""Props that wander about."""

from ecsworld.components.animals import Wander
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.animals.wandering import wander_removed, wandering
from ecsworld.systems.navigation.navigation import navigation

requires = ("ecsworld.voxels", "ecsworld.navigation")


def setup(app: App) -> None:
    app.add_component(Wander)
    app.on_remove(Wander, wander_removed)
    app.add_system(wandering, Stage.FIXED_UPDATE, before=navigation)
