"""Stands a scene's entity that has no model on the ground, as fitting does for a prop once that is built."""

from ecsworld.components import Transform
from ecsworld.components.props import Fitted, Fitting, Resting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.fitting import ground_under
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.spawning import has_no_model
from ecsworld.voxel.storage.store import VoxelStore


def stand_on_ground(world: World, entity: Entity) -> None:
    spec, fitting = world.resource(OpenScene).specs.get(entity), world.try_get(entity, Fitting)
    if spec is None or fitting is None or not has_no_model(spec):
        return
    world.remove(entity, Resting)
    if fitting.grounded and (transform := world.try_get(entity, Transform)) is not None:
        x, _, z = transform.position
        transform.position.y = ground = ground_under(world.resource(VoxelStore).landscape, x, z, levels_ground=False)
        world.add(entity, Resting(x, z, ground), Fitted(0.0, transform.scale.x))
