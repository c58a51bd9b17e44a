"""How a player moves on a ladder, or on any other climbable block."""

import math

from pyglm import glm

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Intent
from ecsworld.maths import Vec3
from ecsworld.voxel.block_types.states import BlockState

# Blocks a second.
CLIMB, DESCEND, SIDEWAYS = 3.0, 2.5, 2.0
_CENTRING = 12.0
"""Per second."""
_TOWARDS, _HEAD_ON = math.cos(math.radians(60)), math.cos(math.radians(40))
"""A push within the first angle of a ladder climbs it. Within the second, it does not slide sideways as well."""
_AT_THE_RUNGS = -0.1
"""How far past the middle of the cell a walk turns into a climb."""


def climbing_velocity(solids: Solids, feet: Vec3, body: Body, intent: Intent, move: Vec3) -> Vec3 | None:
    """None if it is not on a ladder, or only stands in one's cell. move is the level part of the intent's."""
    is_moving = any(move)
    # A jump keeps its speed until that has fallen to a climb's.
    if (body.on_ground and not (is_moving or intent.jump)) or body.velocity.y > CLIMB + 1e-6:
        return None
    if (found := solids.ladder_at(feet, body.height)) is None:
        return None
    state, cell = found
    to_middle = Vec3(cell[0] + 0.5 - feet.x, 0, cell[2] + 0.5 - feet.z)
    if (way := _way_to_rungs(state)) is None:
        facing = float(is_moving and body.against_wall)
    elif is_moving and not (body.on_ground and -glm.dot(to_middle, way) < _AT_THE_RUNGS):
        facing = glm.dot(move, way) / glm.length(move)
    else:
        facing = 0.0
    rises = facing > _TOWARDS or (intent.jump and not (body.on_ground and is_moving))
    if not rises and (body.on_ground or body.in_liquid):
        return None
    # In the middle of the cell it fits through a hatch, whichever side the trapdoor is on.
    centring = glm.clamp(to_middle * _CENTRING, -CLIMB, CLIMB)
    level = move * SIDEWAYS
    if rises and not is_moving:
        level = centring
    elif way is not None and facing > _TOWARDS and cell[1] >= math.floor(feet.y):
        level = centring if facing > _HEAD_ON else level + way * glm.dot(centring - level, way)
    return Vec3(level.x, CLIMB if rises else 0.0 if intent.sneak else -DESCEND, level.z)


def _way_to_rungs(state: BlockState) -> Vec3 | None:
    """The side of its cell that a block lies against. None for one in the middle, such as a rope."""
    if not state.outline:
        return None
    x, z = (
        (min(box[axis] for box in state.outline) + max(box[axis + 3] for box in state.outline)) / 2 - 0.5
        for axis in (0, 2)
    )
    if max(abs(x), abs(z)) < 0.25:
        return None
    return Vec3(math.copysign(1, x), 0, 0) if abs(x) > abs(z) else Vec3(0, 0, math.copysign(1, z))
