"""Day and night."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.daytime import daytime


def setup(app: App) -> None:
    app.add_system(daytime, Stage.UPDATE)
