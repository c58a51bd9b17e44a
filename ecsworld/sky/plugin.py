"""Day and night."""

from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.sky.daytime import daytime


def setup(app: App) -> None:
    app.add_system(daytime, Stage.UPDATE)
