"""Props that keep sky light and block light out."""

from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.occluders.changes import PropChanges
from ecsworld.occluders.occluders import Occluders
from ecsworld.systems.occluders.occluders import occluders

requires = ("ecsworld.voxels", "ecsworld.models")


def setup(app: App) -> None:
    provide_all(app, PropChanges, Occluders)
    app.add_system(occluders, Stage.STREAMING)
