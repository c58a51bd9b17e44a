"""Props that keep sky light and block light out."""

from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_swap_many
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.occluders.changes import PropChanges
from ecsworld.occluders.occluders import MOVERS, Occluders
from ecsworld.systems.occluders.occluders import movers_swapped, occluders

requires = ("ecsworld.voxels", "ecsworld.models")


def setup(app: App) -> None:
    provide_all(app, PropChanges, Occluders)
    for kind in MOVERS:
        on_swap_many(app, kind, movers_swapped)
    app.add_system(occluders, Stage.STREAMING)
