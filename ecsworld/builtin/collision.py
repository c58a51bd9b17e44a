"""Props that can be walked on and hit by rays."""

from ecsworld.app import App
from ecsworld.components import Body, Collider
from ecsworld.ecs.schedule import Stage
from ecsworld.props.colliders import Colliders
from ecsworld.props.physics import Physics
from ecsworld.resources.providing import provide_all
from ecsworld.resources.voxels import Voxels
from ecsworld.systems.colliders import collider_added, collider_removed, colliders
from ecsworld.systems.physics import body_removed
from ecsworld.systems.posing import posing
from ecsworld.systems.props import props
from ecsworld.systems.riding import footholds, riding
from ecsworld.systems.transforms import transforms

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
