"""Props that can be walked on and hit by rays."""

from ecsworld.blocks.voxels import Voxels
from ecsworld.collision.colliders import Colliders
from ecsworld.collision.physics import Physics
from ecsworld.components import Body, Collider
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.collision.colliders import collider_added, collider_removed, colliders
from ecsworld.systems.collision.riding import body_removed, footholds, riding
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import props

requires = ("ecsworld.models",)


def setup(app: App) -> None:
    provide_all(app, Colliders)
    app.provide(Physics, lambda world: Physics(world.try_resource(Voxels), world.resource(Colliders)))
    app.on_add(Collider, collider_added)
    app.on_remove(Collider, collider_removed)
    app.on_remove(Body, body_removed)
    app.add_system(colliders, Stage.TRANSFORM, after=props, before=transforms)
    app.add_system(footholds, Stage.TRANSFORM, after=props, before=posing)
    app.add_system(riding, Stage.TRANSFORM, after=posing, before=transforms)
