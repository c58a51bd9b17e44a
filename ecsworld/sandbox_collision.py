from ecsworld.app import App
from ecsworld.components import Collider
from ecsworld.ecs.schedule import Stage
from ecsworld.props.colliders import Colliders
from ecsworld.props.physics import Physics
from ecsworld.resources.providing import provide_all
from ecsworld.resources.voxels import Voxels
from ecsworld.systems.colliders import collider_added, collider_removed, colliders


def collision(app: App) -> None:
    provide_all(app, Colliders)
    app.provide(Physics, lambda world: Physics(world.resource(Voxels), world.resource(Colliders)))
    app.on_add(Collider, collider_added)
    app.on_remove(Collider, collider_removed)
    app.add_system(colliders, Stage.TRANSFORM, after="props", before="transforms")
