"""Levels the ground under props, and clears the blocks inside them."""

from ecsworld.components.carving import Carves
from ecsworld.components.props import Fitting
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.ground.carvers import Carvers
from ecsworld.ground.removed_pads import RemovedPads
from ecsworld.props.events import PropsBuilt
from ecsworld.systems.ground.carving import carver_changed, carvers_built, prop_carving
from ecsworld.systems.ground.levelling import fitting_added, fitting_removed, levelling
from ecsworld.systems.ground.regenerating import chunk_regeneration
from ecsworld.systems.hierarchy.transforms import transforms

requires = ("ecsworld.voxels", "ecsworld.models")


def setup(app: App) -> None:
    app.add_resource(RemovedPads())
    app.on_add(Fitting, fitting_added)
    app.on_remove(Fitting, fitting_removed)
    app.add_system(levelling, Stage.TRANSFORM, after=transforms)
    app.add_resource(Carvers())
    app.on_add(Carves, carver_changed)
    app.on_remove(Carves, carver_changed)
    app.on(PropsBuilt, carvers_built)
    app.add_system(prop_carving, Stage.TRANSFORM, after=levelling)
    app.add_system(chunk_regeneration, Stage.STREAMING)
