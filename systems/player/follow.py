"""Puts each camera that has a Follow behind its target."""

import math

from pyglm import glm

from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Body, Camera, Follow, Player, Transform
from ecsworld.components.camera import FollowState
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Quat, Vec3, heading
from ecsworld.player.clearance import clearance
from ecsworld.player.following import base_and_middle, current_matrix, lag_of, parent_of, target_of
from ecsworld.player.local import local_component
from ecsworld.player.noclip import is_noclipping

MIN_RADIUS = 0.2
"""Blocks that a camera keeps from a wall. The corners of the default near plane are 0.175 from the eye at most."""
MAX_RADIUS = 2.0
EASING_OUT, STEP_EASING = 5.0, 14.0
"""Per second."""
TELEPORT = 3.0
"""A target that moves further in one frame is cut to."""
_UP, _BACK = Vec3(0, 1, 0), Vec3(0, 0, 1)
_THERE = 1e-3


def follow(world: World, dt: float) -> None:
    for entity, (following, state, camera, transform) in world.query(Follow, FollowState, Camera, Transform):
        if (target := target_of(world, following, state)) is not None:
            _track(world, state, target, dt)
        if state.target is None:
            continue
        above = current_matrix(world, parent_of(world, entity))
        turned = _rotation_of(above)
        player = local_component(world, Player)
        rotation = turned * transform.rotation if player is None else heading(player.yaw, player.pitch)
        back = rotation * _BACK
        free_length = _room(world, entity, following, state, back, _radius(world, camera), dt)
        state.length = _eased(state.length, free_length, dt)
        eye = state.base + _UP * state.lift + back * state.length
        if parent_of(world, entity) is not None and glm.determinant(above):
            eye, rotation = Vec3(glm.inverse(above) * glm.dvec4(eye, 1)), Quat(glm.inverse(turned) * rotation)
        # An assignment counts as a move, of the camera and of all that it carries.
        if transform.position != eye or transform.rotation != rotation:
            transform.position, transform.rotation = eye, rotation


def follow_added(world: World, entity: Entity, _: Follow) -> None:
    for kind in (Transform, Camera, FollowState):
        if world.try_get(entity, kind) is None:
            world.add(entity, kind())


def follow_removed(world: World, entity: Entity, _: Follow) -> None:
    world.remove(entity, FollowState)


def _track(world: World, state: FollowState, target: Entity, dt: float) -> None:
    base, state.middle = base_and_middle(world, target)
    if target != state.target or glm.distance(base, state.base) > TELEPORT:
        state.lift = state.length = math.inf
        state.drop = 0.0
    elif (body := world.try_get(target, Body)) is not None:
        # A body goes up a stair in one fixed step, which would jolt the picture.
        time = world.resource(Time)
        if time.step != state.step:
            state.drop += body.stepped
        state.drop *= math.exp(-STEP_EASING * dt) * (abs(state.drop) > _THERE)
        base.y -= state.drop + body.stepped * (time.blend - 1)
        state.middle += state.drop
    if (body := world.try_get(target, Body)) is not None:
        # Drawn where its fixed steps leave it, it would shake in the picture.
        world.resource(Transforms).offsets.setdefault(target, lag_of(world, body))
    state.target, state.base, state.step = target, base, world.resource(Time).step


def _room(
    world: World, camera: Entity, following: Follow, state: FollowState, back: Vec3, radius: float, dt: float
) -> float:
    """Sets how high above its target's base the camera looks. Returns how far back from there it can be."""
    if state.target is not None and is_noclipping(world.try_get(state.target, Player)):
        state.lift, state.last_sweep = _eased(state.lift, following.height, dt), (None, following.distance)
        return following.distance
    asked = following.height, following.distance, radius, world.resource(CollisionSpace).version()
    if (inputs := (state.base, state.middle, state.lift, back, asked)) != state.last_sweep[0]:
        ignore = {camera, state.target or camera}
        lift = min(max(state.middle, radius), following.height)
        lift += clearance(world, state.base + _UP * lift, _UP, following.height - lift, radius, ignore)
        state.lift = _eased(state.lift, lift, dt)
        length = clearance(world, state.base + _UP * state.lift, back, following.distance, radius, ignore)
        state.last_sweep = inputs if state.lift == lift else None, length
    return state.last_sweep[1]


def _eased(now: float, free: float, dt: float) -> float:
    """It comes in at once, so that it is never in a wall, and goes back out gently."""
    return free if now > free - _THERE else free + (now - free) * math.exp(-EASING_OUT * dt)


def _radius(world: World, camera: Camera) -> float:
    """It holds the near plane's corners. The view brings the default near plane in to fit."""
    if camera.near <= Camera().near:
        return MIN_RADIUS
    screen, half_height = world.resource(Screen), math.tan(math.radians(camera.field_of_view) / 2)
    corner = camera.near * math.hypot(1, half_height, half_height * screen.width / screen.height)
    return min(max(corner, MIN_RADIUS), MAX_RADIUS)


def _rotation_of(matrix: glm.dmat4) -> Quat:
    if not glm.determinant(matrix):
        return Quat()
    return Quat(glm.quatLookAt(-glm.normalize(Vec3(matrix[2])), Vec3(matrix[1])))
