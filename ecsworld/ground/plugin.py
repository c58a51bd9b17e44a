"""Level ground under props."""

from ecsworld.components.props import Fitting
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.ground.removed_pads import RemovedPads
from ecsworld.systems.ground.levelling import fitting_added, fitting_removed, levelling
from ecsworld.systems.hierarchy.transforms import transforms

requires = ("ecsworld.voxels", "ecsworld.models")


def setup(app: App) -> None:
    app.add_resource(RemovedPads())
    app.on_add(Fitting, fitting_added)
    app.on_remove(Fitting, fitting_removed)
    app.add_system(levelling, Stage.TRANSFORM, after=transforms)
