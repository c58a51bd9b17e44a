"""Props that can be walked on and hit by rays."""

from ecsworld.blocks.voxels import Voxels
from ecsworld.collision.colliders import Colliders
from ecsworld.collision.physics import Physics
from ecsworld.components import Body, Collider
from ecsworld.core.app import App
from ecsworld.core.change_tracking import track_changes
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.props.builder import PropBuilder
from ecsworld.systems.collision.colliders import colliders
from ecsworld.systems.collision.riding import body_removed, footholds, riding
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import props

requires = ("ecsworld.models",)


def setup(app: App) -> None:
    provide_all(app, Colliders)
    app.provide(Physics, lambda world: Physics(world.try_resource(Voxels), world.resource(Colliders)))
    track_changes(app, Collider, lambda world: world.resource(PropBuilder).changed_colliders)
    app.on_remove(Body, body_removed)
    app.add_system(colliders, Stage.TRANSFORM, after=props, before=transforms)
    app.add_system(footholds, Stage.TRANSFORM, after=props, before=posing)
    app.add_system(riding, Stage.TRANSFORM, after=posing, before=transforms)
