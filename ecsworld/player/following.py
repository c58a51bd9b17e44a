"""What a camera with a Follow looks at."""

from pyglm import glm

from ecsworld.components import Body, Follow, Name, Parent, RigidBody, Transform
from ecsworld.components.camera import FollowState
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Vec3
from ecsworld.player.local import local_player
from ecsworld.props.measuring import model_of


def target_of(world: World, follow: Follow, state: FollowState) -> Entity | None:
    """None once it has gone. A camera that has never seen its target shows the local player meanwhile."""
    target = follow.target
    if isinstance(target, str):
        known = None if state.target is None else world.try_get(state.target, Name)
        named = (entity for entity, (name,) in world.query(Name) if name.value == follow.target)
        target = state.target if known is not None and known.value == target else next(named, None)
    if target is not None and world.try_get(target, Transform) is not None:
        return target
    return local_player(world) if follow.target is None or state.target is None else None


def lag_of(world: World, body: Body) -> Vec3:
    """From a body to where it is shown. That is part of the way along its last fixed step."""
    return Vec3(body.moved * (world.resource(Time).blend - 1))


def current_matrix(world: World, entity: Entity | None) -> glm.dmat4:
    """The world matrix that `transforms` is about to give an entity."""
    matrix, offsets = glm.dmat4(), world.resource(Transforms).offsets
    while entity is not None:
        if (transform := world.try_get(entity, Transform)) is not None:
            place = glm.translate(transform.position + offsets.get(entity, Vec3()))
            matrix = glm.dmat4(place * glm.mat4_cast(transform.rotation) * glm.scale(transform.scale) * matrix)
        entity = parent_of(world, entity)
    return matrix


def parent_of(world: World, entity: Entity) -> Entity | None:
    return None if (parent := world.try_get(entity, Parent)) is None else parent.entity


def base_and_middle(world: World, target: Entity) -> tuple[Vec3, float]:
    """The point that a Follow's height counts from, and how far above it the target's middle is."""
    if (body := world.try_get(target, Body)) is not None and parent_of(world, target) is None:
        return world.get(target, Transform).position + lag_of(world, body), body.height / 2
    matrix = current_matrix(world, target)
    if world.try_get(target, RigidBody) is None or (model := model_of(world, target)) is None:
        return Vec3(matrix[3]), 0.0
    # Its origin swings round as it tumbles, and its middle does not.
    middle = Vec3(*model.bounds.mean(axis=0))
    rise = middle.y * glm.length(Vec3(matrix[1]))
    return Vec3(matrix * glm.dvec4(middle, 1)) - Vec3(0, rise, 0), rise
