"""Props that fall, roll and tumble."""

from ecsworld.collision.impulses import RigidImpulses
from ecsworld.components import RigidBody
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.props.events import PropsBuilt
from ecsworld.rigid_bodies.pushing import RigidPushes
from ecsworld.rigid_bodies.rigid_bodies import RigidBodies
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.bodies.riding import riding
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import prop_bounds
from ecsworld.systems.rigid_bodies.rigid_bodies import (
    props_built,
    rigid_bodies,
    rigid_body_added,
    rigid_body_changes,
    rigid_body_poses,
    rigid_body_removed,
)

requires = ("ecsworld.bodies",)


def setup(app: App) -> None:
    provide_all(app, RigidBodies)
    app.provide(RigidImpulses, RigidPushes)
    app.add_component(RigidBody)
    app.on_add(RigidBody, rigid_body_added)
    app.on_remove(RigidBody, rigid_body_removed)
    app.on(PropsBuilt, props_built)
    for entity, (rigid,) in app.world.query(RigidBody):
        rigid_body_added(app.world, entity, rigid)
    app.add_system(rigid_bodies, Stage.FIXED_UPDATE, after=physics)
    app.add_system(rigid_body_poses, Stage.TRANSFORM, after=posing, before=riding)
    app.add_system(rigid_body_changes, Stage.TRANSFORM, after=prop_bounds)
