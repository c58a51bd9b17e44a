"""Props that can be walked on and hit by rays."""

from ecsworld.blocks.voxels import Voxels
from ecsworld.collision.bodies import Bodies
from ecsworld.collision.colliders import Colliders
from ecsworld.collision.physics import Physics
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Collider
from ecsworld.core.app import App
from ecsworld.core.change_tracking import track_changes
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.props.builder import PropBuilder
from ecsworld.systems.collision.colliders import colliders
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.props.props import props

requires = ("ecsworld.models",)


def setup(app: App) -> None:
    provide_all(app, Colliders, CollisionSpace, Bodies)
    app.provide(Physics, lambda world: Physics(world, world.try_resource(Voxels), world.resource(Colliders)))
    track_changes(app, Collider, lambda world: world.resource(PropBuilder).changed_colliders)
    app.add_system(colliders, Stage.TRANSFORM, after=props, before=transforms)
