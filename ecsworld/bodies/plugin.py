"""Gravity and collision for entities with a Body."""

from functools import partial

from ecsworld.core.app import App
from ecsworld.core.ticker import Ticker
from ecsworld.ecs.ownership import Ownership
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
    # It has no resources, so a plugin can replace it with physics of its own, and keep the parts that require it.
    app.add_system(wait_for_physics, Stage.INPUT)
    app.resource(Ownership).on_revoke(partial(setattr, app.resource(Ticker), "waiting", False))
    app.add_system(physics, Stage.FIXED_UPDATE)
    app.add_system(footfalls, Stage.FIXED_UPDATE, after=physics)
    app.add_system(footholds, Stage.TRANSFORM, after=props, before=posing)
    app.add_system(riding, Stage.TRANSFORM, after=posing, before=transforms)
    app.add_system(unbury_bodies, Stage.TRANSFORM, after=riding, before=transforms)
