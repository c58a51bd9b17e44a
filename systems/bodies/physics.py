"""Gravity and collision for every Body."""

import math

from ecsworld.blocks.solids import Solids
from ecsworld.collision.colliders import PropShape
from ecsworld.collision.nearby_props import NearbyProps
from ecsworld.collision.open_space import OpenSpace, solids_of
from ecsworld.components import Body, Transform
from ecsworld.components.bodies import Footing, Ride
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT, Vec3, to_position, to_vec3
from ecsworld.physics.sweep import Y, slide, standing_box
from ecsworld.physics.walking import clip_to_walls, walk
from ecsworld.props.placements import Placements
from ecsworld.voxel.layout import HEIGHT

TERMINAL_SPEED = 60.0
BUOYANCY = 0.86
"""The part of gravity that a liquid cancels."""
LIQUID_DRAG = 3.5
WAIST = 0.4
STRIDE = 2.0
"""A long motion is swept in pieces this long, to keep the blocks looked at few."""
SAFE_DROP = 4.0
"""How far a body that leaves a block may fall while a prop is loading."""
JUMP_REACH = 2.0
"""A body in the air is still carried by the prop that it left, while it is this near."""
MOST_STRIDES = 1024
"""In one step. A body faster than that allows falls behind, rather than stalling the game."""
_BOUND = WORLD_LIMIT - 16.0


def physics(world: World, dt: float) -> None:
    solids, placements = solids_of(world), world.resource(Placements)
    for entity, (transform, body) in world.query(Transform, Body):
        start = to_position(transform.position, f"The position of entity {entity}")
        if not math.isfinite(sum(body.velocity)):
            # Spoilt in place. Left so, it would hold up this body and all after it, even once its cause is mended.
            spoilt, body.velocity = body.velocity, Vec3()
            to_vec3(spoilt, f"The velocity of entity {entity}")
        body.moved, body.stepped = Vec3(), 0.0
        if not solids.is_loaded(start.x, start.z):
            continue
        footing = _footing(world, entity, start)
        around = NearbyProps(world, entity, body) if placements.of or placements.changed else None
        if around is not None:
            start = around.depenetrate(start, footing)
        body.in_liquid = solids.liquid_at(start.x, start.y + body.height * WAIST, start.z) is not None
        if not body.floats:
            _fall(body, dt)
        end = _move(body, footing, start, solids, around, dt)
        if around is not None and end.y < min(footing.lowest, start.y) and _waits(body, around, start):
            end, body.velocity = start, Vec3(body.velocity.x, 0, body.velocity.z)
        elif body.on_ground:
            footing.lowest = end.y - SAFE_DROP * (not footing.on_prop)
        elif body.floats:
            footing.lowest = end.y
        body.moved = end - start
        transform.position = footing.feet = end


def _footing(world: World, entity: Entity, feet: Vec3) -> Footing:
    footing = world.try_get(entity, Footing)
    if footing is None:
        world.add(entity, footing := Footing(feet, feet.y))
    elif footing.feet != feet:
        footing.lowest, footing.on_prop, footing.ride = feet.y, False, None
        if math.dist(footing.feet, feet) > STRIDE:
            footing.around, footing.stuck = {}, 0
    return footing


def _waits(body: Body, around: NearbyProps, feet: Vec3) -> bool:
    return not (body.on_ground or body.floats) and around.may_be_above_loading_prop(feet)


def _fall(body: Body, dt: float) -> None:
    if body.in_liquid:
        body.velocity.y = (body.velocity.y - body.gravity * (1 - BUOYANCY) * dt) * math.exp(-LIQUID_DRAG * dt)
    elif body.velocity.y > -TERMINAL_SPEED:
        body.velocity.y -= body.gravity * dt


def _move(
    body: Body, footing: Footing, feet: Vec3, solids: Solids | OpenSpace, around: NearbyProps | None, dt: float
) -> Vec3:
    was_standing, body.on_ground, body.against_wall = body.on_ground, False, False
    ground, near = None, []
    for _ in range(MOST_STRIDES):
        if dt <= 0 or not (speed := max(map(abs, body.velocity))):
            break
        # Above and below the world there is nothing to hit, so the strides there are as long as is safe.
        clearance = max(feet.y - HEIGHT, -feet.y - body.height, 0.0)
        clear_for = clearance / abs(body.velocity.y) if body.velocity.y else math.inf if clearance else 0.0
        piece = min(dt, max(STRIDE / speed, clear_for / 2))
        if around is not None:
            # Steps, slopes and walls take a body this far from the straight way.
            margin = body.step_height + body.width / 2 + 2 * min(speed * piece, STRIDE)
            if (near := around.near(feet, body.velocity * piece, margin)) and speed * piece > STRIDE:
                piece = min(piece, max(STRIDE, min(around.distance_to(feet, solid) for solid in near) / 2) / speed)
        dt -= piece
        if around is not None and near:
            feet, found = _among_props(body, feet, piece, around, near, was_standing)
            ground = found or ground
        else:
            feet = _among_blocks(body, feet, piece, solids)
        for axis in range(3):
            if abs(feet[axis]) > _BOUND:
                feet[axis], body.velocity[axis] = math.copysign(_BOUND, feet[axis]), 0.0
    if body.on_ground or body.floats or around is None:
        footing.on_prop = ground is not None
        carried = ground is not None and around is not None and not body.floats and around.is_carried_by(ground)
        footing.ride = Ride(ground.prop, ground.shape.key) if ground is not None and carried else None
    elif footing.ride is not None:
        below = around.near(feet, Vec3(0, -JUMP_REACH, 0), 0.0)
        if all(solid.prop != footing.ride.prop for solid in below):
            footing.ride = None
    return feet


def _among_blocks(body: Body, feet: Vec3, dt: float, solids: Solids | OpenSpace) -> Vec3:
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


def _among_props(
    body: Body, feet: Vec3, dt: float, around: NearbyProps, near: list[PropShape], was_standing: bool
) -> tuple[Vec3, PropShape | None]:
    """Also gives the solid that it stands on."""
    stride = walk(around.space(near), feet, body.velocity * dt, body.step_height, body.holds_edge, was_standing)
    end, ground = Vec3(stride.feet), stride.ground
    body.velocity = clip_to_walls(body.velocity, stride.walls)
    if ground is not None or stride.bumped:
        end.y, body.velocity.y = round(end.y, 7), 0.0
    body.on_ground |= ground is not None
    body.against_wall |= bool(stride.walls)
    body.stepped += stride.stepped
    return end, next((solid for solid in near if ground is not None and solid.shape.key == ground.key), None)
