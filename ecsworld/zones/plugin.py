"""Boxes that report the bodies that enter and leave them."""

from ecsworld.components import Zone
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.rigid_bodies.rigid_bodies import rigid_bodies
from ecsworld.systems.zones.zones import zones
from ecsworld.zones.occupancy import Occupancy

requires = ("ecsworld.bodies",)


def setup(app: App) -> None:
    provide_all(app, Occupancy)
    app.add_component(Zone)
    app.add_system(zones, Stage.FIXED_UPDATE, after=(physics, rigid_bodies))
