"""Gravity and collision for every Body."""

import math

from ecsworld.components import Body, Transform
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT, Vec3, to_position, to_vec3
from ecsworld.physics.sweep import Y, slide, standing_box
from ecsworld.resources.solids import Solids
from ecsworld.voxel.layout import HEIGHT

TERMINAL_SPEED = 60.0
BUOYANCY = 0.86
"""The part of gravity that a liquid cancels."""
LIQUID_DRAG = 3.5
WAIST = 0.4
STRIDE = 2.0
"""A long motion is swept in pieces this long, to keep the blocks looked at few."""
_BOUND = WORLD_LIMIT - 16.0


def physics(world: World, dt: float) -> None:
    solids = world.resource(Solids)
    for entity, (transform, body) in world.query(Transform, Body):
        start = to_position(transform.position, f"The position of entity {entity}")
        body.velocity = to_vec3(body.velocity, f"The velocity of entity {entity}")
        body.moved, body.stepped = Vec3(), 0.0
        if not solids.is_loaded(start.x, start.z):
            continue
        body.in_liquid = solids.liquid_at(start.x, start.y + body.height * WAIST, start.z) is not None
        if not body.floats:
            _fall(body, dt)
        end = _move(body, start, solids, dt)
        body.moved = end - start
        transform.position = end


def _fall(body: Body, dt: float) -> None:
    if body.in_liquid:
        body.velocity.y = (body.velocity.y - body.gravity * (1 - BUOYANCY) * dt) * math.exp(-LIQUID_DRAG * dt)
    elif body.velocity.y > -TERMINAL_SPEED:
        body.velocity.y -= body.gravity * dt


def _move(body: Body, start: Vec3, solids: Solids, dt: float) -> Vec3:
    position, velocity = list(start), list(body.velocity)
    body.on_ground = body.against_wall = False
    while dt > 0 and (speed := max(map(abs, velocity))):
        # Above and below the world there is nothing to hit, so the strides there are as long as is safe.
        clearance = max(position[Y] - HEIGHT, -position[Y] - body.height, 0.0)
        clear_for = clearance / abs(velocity[Y]) if velocity[Y] else math.inf if clearance else 0.0
        piece = min(dt, max(STRIDE / speed, clear_for / 2))
        dt -= piece
        box = standing_box(position, body.width, body.height)
        result = slide(box, [part * piece for part in velocity], solids.boxes, body.step_height, body.holds_edge)
        body.on_ground |= result.blocked[Y] and velocity[Y] < 0
        body.against_wall |= result.blocked[0] or result.blocked[2]
        body.stepped += result.stepped
        for axis in range(3):
            position[axis] += result.moved[axis]
            if result.blocked[axis] or abs(position[axis]) > _BOUND:
                # Rounding lands it exactly on the face, so that its feet are at 64 and not just under.
                position[axis], velocity[axis] = round(min(max(position[axis], -_BOUND), _BOUND), 7), 0.0
    body.velocity = Vec3(*velocity)
    return Vec3(*position)
