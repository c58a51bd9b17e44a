"""The part of a prop that its Door turns."""

import math

import numpy as np
from pyglm import glm

from ecsworld.collision.bodies import Bodies
from ecsworld.collision.colliders import Colliders
from ecsworld.components import Body, DroppedItem, Transform
from ecsworld.components.doors import Door
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Quat, Vec3
from ecsworld.physics.shapes import CollisionShape, CollisionShapes
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable

_UP = Vec3(0, 1, 0)
_SLACK = 0.04
"""Bodies count as this much smaller, so that one which leans on a door, or stands on it, does not hold it."""


class MovingDoors:
    def __init__(self) -> None:
        self.entities: dict[Entity, None] = {}
        """Those whose Door or model has changed, or that are still swinging."""


class Leaf:
    """Only the model's nodes are turned. The prop's Transform stays the shut door's, for scenes, saves and editing."""

    def __init__(self, world: World, placement: Placement, door: Door) -> None:
        """Raises BadValueError if the model has no such node."""
        self._world, self._placement = world, placement
        prepared = placement.asset.prepared
        nodes = prepared.model.nodes
        if door.node is None:
            self.nodes = tuple(number for number, node in enumerate(nodes) if node.parent < 0)
            self._carried, origin = set(range(len(nodes))), Vec3()
        else:
            self.nodes, self._carried = (prepared.node(door.node),), prepared.nodes_under(door.node)
            origin = Vec3(*_rest_matrix(placement, self.nodes[0])[:3, 3])
        self._hinge = origin if door.hinge is None else door.hinge

    def includes(self, primitive: Entity | None) -> bool:
        """None is a prop's box."""
        if (part := self._placement.primitives.get(primitive or Entity(-1))) is None:
            return len(self._carried) == len(self._placement.asset.prepared.model.nodes)
        return self._placement.asset.prepared.parts[part].node in self._carried

    def world_hinge(self) -> Vec3:
        return Vec3(*(self._to_world() @ (*self._hinge, 1))[:3])

    def recedes(self, user: Vec3, angle: float) -> bool:
        """Whether turning by that angle takes the leaf away from someone who stands there."""
        boxes = self._world.resource(PrimitiveTable).boxes[[shape.key for shape in self._shapes()]].reshape(-1, 3)
        if not len(boxes):
            return True
        middle = Vec3(*(boxes.min(axis=0) + boxes.max(axis=0)) / 2)
        moved = self._world_turn(math.copysign(1, angle)) @ (*middle, 1)
        return glm.dot(Vec3(*moved[:3]) - middle, user - middle) <= 0

    def would_hit_a_body(self, degrees: float) -> bool:
        """If it turned that much further. A body that is already in it does not count, or neither could get free."""
        world, prop, hinge, reach = self._world, self._placement.entity, self.world_hinge(), self._reach()
        turn, before = self._world_turn(degrees), CollisionShapes(shapes := self._shapes())
        after = CollisionShapes(shape._replace(matrix=turn @ shape.matrix) for shape in shapes)
        for entity in world.resource(Bodies).in_ball(hinge, reach):
            body, transform = world.try_get(entity, Body), world.try_get(entity, Transform)
            if (
                body is not None
                and transform is not None
                and entity != prop
                and world.try_get(entity, DroppedItem) is None
            ):
                size = max(body.width - _SLACK, 0), max(body.height - _SLACK, 0)
                feet = transform.position + _UP * (_SLACK / 2)
                if after.overlap(feet, *size) is not None and before.overlap(feet, *size) is None:
                    return True
        return False

    def turn_to(self, degrees: float) -> None:
        for number in self.nodes:
            turn_node(self._world, self._placement, number, self._hinge, degrees)

    def _shapes(self) -> list[CollisionShape]:
        prop, hinge, reach = self._placement.entity, self.world_hinge(), self._reach()
        found = self._world.resource(Colliders).within([*(hinge - reach), *(hinge + reach)], wanted=prop.__eq__)
        return [each.shape for each in found if each.primitive is not None and self.includes(each.primitive)]

    def _reach(self) -> float:
        """No part of the model is further from the hinge, in the world."""
        corner = np.abs(self._placement.asset.prepared.bounds.reshape(2, 3) - tuple(self._hinge)).max(axis=0)
        return float(np.linalg.norm(corner) * np.linalg.norm(self._to_world()[:3, :3], axis=0).max())

    def _to_world(self) -> Array:
        return np.array(self._world.get(self._placement.entity, Transform).world_matrix)

    def _world_turn(self, degrees: float) -> Array:
        turn = glm.translate(self._hinge) * glm.mat4_cast(_about(_UP, degrees)) * glm.translate(-self._hinge)
        to_world = self._to_world()
        result: Array = to_world @ np.array(turn) @ np.linalg.pinv(to_world)
        return result


def turn_node(world: World, placement: Placement, number: int, hinge: Vec3, degrees: float) -> None:
    """From its rest pose, about the upright through a point in the model's space."""
    node = placement.asset.prepared.model.nodes[number]
    to_parent = np.linalg.pinv(_rest_matrix(placement, node.parent))
    pivot, axis = Vec3(*(to_parent @ (*hinge, 1))[:3]), Vec3(*to_parent[:3, 1])
    # A mirror reverses the sense of a turn.
    turn = _about(axis, degrees * np.sign(np.linalg.det(to_parent))) if glm.length(axis) else Quat()
    x, y, z, w = node.rotation.tolist()
    entity = world.resource(PropBuilder).nodes.node(placement, number)
    position = pivot + turn * (Vec3(*node.translation) - pivot)
    if (transform := world.try_get(entity, Transform)) is not None:
        transform.position, transform.rotation = position, turn * Quat(w, x, y, z)


def _about(axis: Vec3, degrees: float) -> Quat:
    return Quat(glm.angleAxis(math.radians(degrees), axis / glm.length(axis)))


def _rest_matrix(placement: Placement, number: int) -> Array:
    """From a node's space to the model's. -1 is the model itself."""
    nodes, matrix = placement.asset.prepared.model.nodes, np.identity(4)
    while number >= 0:
        matrix, number = nodes[number].matrix @ matrix, nodes[number].parent
    return matrix
