"""Finds the bodies and the solid props in a ball."""

import math

from ecsworld.collision.bodies import Bodies
from ecsworld.collision.colliders import Colliders, PropShape
from ecsworld.collision.impulses import RigidImpulses
from ecsworld.components import Prop
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.physics.shapes import CollisionShapes
from ecsworld.props.table import PrimitiveTable


def entities_in_ball(world: World, centre: Vec3, radius: float, having: tuple[type, ...]) -> list[Entity]:
    def is_wanted(entity: Entity) -> bool:
        return all(world.try_get(entity, kind) is not None for kind in having)

    bodies = world.resource(Bodies).in_ball(centre, radius)
    colliders = world.resource(Colliders)
    for entity, distance in (world.try_resource(RigidImpulses) or RigidImpulses()).in_ball(centre, radius).items():
        # The others are found by their triangles.
        if world.try_get(entity, Prop) is None or colliders.shape_of(entity) == "none":
            bodies[entity] = distance
    found = {entity: distance for entity, distance in bodies.items() if is_wanted(entity)}
    table = world.resource(PrimitiveTable)
    for solid in colliders.within([*(centre - radius), *(centre + radius)], wanted=is_wanted):
        reach = found.get(solid.prop, radius)
        if (distance := _distance(solid, table.boxes[solid.shape.key].tolist(), centre, reach)) <= reach:
            found[solid.prop] = distance
    return sorted(found, key=lambda entity: (found[entity], entity))


def _distance(solid: PropShape, box: list[float], centre: Vec3, reach: float) -> float:
    shapes = CollisionShapes([solid.shape])
    in_bounds = all(box[axis] < centre[axis] < box[axis + 3] for axis in range(3))
    if in_bounds and shapes.encloses(centre, math.dist(box[:3], box[3:])):
        return 0.0
    return shapes.distance(centre, reach)
