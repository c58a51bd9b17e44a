"""Gravity and collision for every Body."""

import math

from ecsworld.blocks.solids import Solids
from ecsworld.collision.colliders import PropShape
from ecsworld.collision.nearby_props import NearbyProps
from ecsworld.collision.open_space import OpenSpace, solids_of
from ecsworld.components import Body, Transform
from ecsworld.components.bodies import BodyState, Platform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT, Vec3, to_position, to_vec3
from ecsworld.physics.sweep import Y, slide, standing_box
from ecsworld.physics.walking import clip_to_walls, walk
from ecsworld.props.assets import Models
from ecsworld.props.builder import PropBuilder
from ecsworld.voxel.layout import HEIGHT

TERMINAL_SPEED = 60.0
BUOYANCY = 0.86
"""The part of gravity that a liquid cancels."""
LIQUID_DRAG = 3.5
WAIST_HEIGHT = 0.4
SUBSTEP = 2.0
"""A long motion is swept in pieces this long, to keep the blocks looked at few."""
SAFE_DROP = 4.0
"""How far a body that leaves a block may fall while a prop is loading."""
JUMP_REACH = 2.0
"""A body in the air is still carried by the prop that it left, while it is this near."""
MAX_SUBSTEPS = 1024
"""In one step. A body faster than that allows falls behind, rather than stalling the game."""
_BOUND = WORLD_LIMIT - 16.0


def physics(world: World, dt: float) -> None:
    solids, builder, models = solids_of(world), world.resource(PropBuilder), world.resource(Models)
    for entity, (transform, body) in world.query(Transform, Body):
        start = to_position(transform.position, f"The position of entity {entity}")
        if not math.isfinite(sum(body.velocity)):
            # Changed in place to NaN. Unless it is reset, it stops this body and all later ones on every step.
            invalid, body.velocity = body.velocity, Vec3()
            to_vec3(invalid, f"The velocity of entity {entity}")
        body.moved, body.stepped = Vec3(), 0.0
        if not solids.is_loaded(start.x, start.z):
            continue
        state = _state(world, entity, start)
        props = NearbyProps(world, entity, body) if models.assets or builder.changed else None
        if props is not None:
            start = props.depenetrate(start, state)
        body.in_liquid = solids.liquid_at(start.x, start.y + body.height * WAIST_HEIGHT, start.z) is not None
        if not body.floats:
            _apply_gravity(body, dt)
        end = _move(body, state, start, solids, props, dt)
        if props is not None and end.y < min(state.lowest, start.y) and _waits_for_prop(body, props, start):
            end, body.velocity = start, Vec3(body.velocity.x, 0, body.velocity.z)
        elif body.on_ground:
            state.lowest = end.y - SAFE_DROP * (not state.on_prop)
        elif body.floats:
            state.lowest = end.y
        body.moved = end - start
        transform.position = state.feet = end


def _state(world: World, entity: Entity, feet: Vec3) -> BodyState:
    state = world.try_get(entity, BodyState)
    if state is None:
        world.add(entity, state := BodyState(feet, feet.y))
    elif state.feet != feet:
        state.lowest, state.on_prop, state.ride = feet.y, False, None
        if math.dist(state.feet, feet) > SUBSTEP:
            state.around, state.stuck = {}, 0
    return state


def _waits_for_prop(body: Body, props: NearbyProps, feet: Vec3) -> bool:
    return not (body.on_ground or body.floats) and props.may_be_above_loading_prop(feet)


def _apply_gravity(body: Body, dt: float) -> None:
    if body.in_liquid:
        body.velocity.y = (body.velocity.y - body.gravity * (1 - BUOYANCY) * dt) * math.exp(-LIQUID_DRAG * dt)
    elif body.velocity.y > -TERMINAL_SPEED:
        body.velocity.y -= body.gravity * dt


def _move(
    body: Body, state: BodyState, feet: Vec3, solids: Solids | OpenSpace, props: NearbyProps | None, dt: float
) -> Vec3:
    was_standing, body.on_ground, body.against_wall = body.on_ground, False, False
    ground, near = None, []
    for _ in range(MAX_SUBSTEPS):
        if dt <= 0 or not (speed := max(map(abs, body.velocity))):
            break
        # Above and below the world there is nothing to hit, so the substeps there are as long as is safe.
        clearance = max(feet.y - HEIGHT, -feet.y - body.height, 0.0)
        clear_for = clearance / abs(body.velocity.y) if body.velocity.y else math.inf if clearance else 0.0
        substep = min(dt, max(SUBSTEP / speed, clear_for / 2))
        if props is not None:
            # Steps, slopes and walls take a body this far from the straight way.
            margin = body.step_height + body.width / 2 + 2 * min(speed * substep, SUBSTEP)
            if (near := props.near(feet, body.velocity * substep, margin)) and speed * substep > SUBSTEP:
                substep = min(substep, max(SUBSTEP, min(props.distance_to(feet, solid) for solid in near) / 2) / speed)
        dt -= substep
        if props is not None and near:
            feet, found = _collide_with_props(body, feet, substep, props, near, was_standing)
            ground = found or ground
        else:
            feet = _collide_with_blocks(body, feet, substep, solids)
        for axis in range(3):
            if abs(feet[axis]) > _BOUND:
                feet[axis], body.velocity[axis] = math.copysign(_BOUND, feet[axis]), 0.0
    if body.on_ground or body.floats or props is None:
        state.on_prop = ground is not None
        carried = ground is not None and props is not None and not body.floats and props.is_carried_by(ground)
        state.ride = Platform(ground.prop, ground.shape.key) if ground is not None and carried else None
    elif state.ride is not None:
        below = props.near(feet, Vec3(0, -JUMP_REACH, 0), 0.0)
        if all(solid.prop != state.ride.prop for solid in below):
            state.ride = None
    return feet


def _collide_with_blocks(body: Body, feet: Vec3, dt: float, solids: Solids | OpenSpace) -> Vec3:
    position, velocity = list(feet), body.velocity
    box = standing_box(position, body.width, body.height)
    result = slide(box, [part * dt for part in velocity], solids.boxes, body.step_height, body.holds_edge)
    body.on_ground |= result.blocked[Y] and velocity.y < 0
    body.against_wall |= result.blocked[0] or result.blocked[2]
    body.stepped += result.stepped
    for axis in range(3):
        position[axis] += result.moved[axis]
        if result.blocked[axis]:
            # Rounding lands it exactly on the face, so that its feet are at 64 and not just under.
            position[axis], velocity[axis] = round(position[axis], 7), 0.0
    return Vec3(*position)


def _collide_with_props(
    body: Body, feet: Vec3, dt: float, props: NearbyProps, near: list[PropShape], was_standing: bool
) -> tuple[Vec3, PropShape | None]:
    """Also gives the solid that it stands on."""
    result = walk(props.space(near), feet, body.velocity * dt, body.step_height, body.holds_edge, was_standing)
    end, ground = Vec3(result.feet), result.ground
    body.velocity = clip_to_walls(body.velocity, result.walls)
    if ground is not None or result.bumped:
        end.y, body.velocity.y = round(end.y, 7), 0.0
    body.on_ground |= ground is not None
    body.against_wall |= bool(result.walls)
    body.stepped += result.stepped
    return end, next((solid for solid in near if ground is not None and solid.shape.key == ground.key), None)
