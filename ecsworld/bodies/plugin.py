"""Gravity and collision for entities with a Body."""

from ecsworld.bodies.footholds import Footholds
from ecsworld.bodies.searching import bodies_in_ball
from ecsworld.bodies.stepper import BodyStepper
from ecsworld.bodies.table import Bodies
from ecsworld.collision.overlaps import BodySearch
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.bodies.footfalls import footfalls
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.bodies.riding import footholds, riding
from ecsworld.systems.bodies.unburying import unbury_bodies
from ecsworld.systems.bodies.waiting import wait_for_physics
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import props

requires = ("ecsworld.collision",)


def setup(app: App) -> None:
    provide_all(app, Bodies, BodyStepper)
    app.add_resource(Footholds())
    app.add_resource(BodySearch(bodies_in_ball))
    app.add_system(wait_for_physics, Stage.INPUT)
    app.add_system(physics, Stage.FIXED_UPDATE)
    app.add_system(footfalls, Stage.FIXED_UPDATE, after=physics)
    app.add_system(footholds, Stage.TRANSFORM, after=props, before=posing)
    app.add_system(riding, Stage.TRANSFORM, after=posing, before=transforms)
    app.add_system(unbury_bodies, Stage.TRANSFORM, after=riding, before=transforms)
