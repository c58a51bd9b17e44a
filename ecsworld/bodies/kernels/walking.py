"""The character controller among meshes: slopes, steps, and sliding along walls at any angle."""

import math
from typing import NamedTuple

from ecsworld.collision.kernels.casting import A_BLOCK, NOTHING, WALKABLE, Hit, cast, cast_box, no_hit
from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import routine
from ecsworld.physics.triangles import SLOP
from ecsworld.physics.vectors import (
    ZERO,
    Triple,
    add_scaled,
    cross,
    dot,
    flat_length,
    length,
    raised,
    scaled,
    subtract,
)

STEEPEST = math.tan(math.acos(WALKABLE))
_GULLY = math.sqrt(1 - WALKABLE**2)
_DEFLECTIONS = 5
_EPSILON = 1e-7
_FLAT = 0.9999
_KICKED = 0.15
"""A light rigid body that is lower than this is walked over."""
_TURN = math.radians(22.5)


class Walls(NamedTuple):
    """The horizontal normals of the last two walls that deflected a body. One that is missing is zero."""

    row: int
    """Of the last, as in a Hit."""
    last: Triple
    before: Triple


class Walk(NamedTuple):
    feet: Triple
    ground: Hit
    walls: Walls
    stepped: float
    """How much of the rise or drop came from a step."""


@routine
def walk(
    space: Space, feet: Triple, motion: Triple, step: float, hold_edge: bool, was_standing: bool
) -> tuple[Walk, bool]:
    """Also gives whether it hit its head.

    It moves up or down, then across, so a body that is only falling never slides on a slope that it can stand on.
    """
    feet, hit = _move_y(space, feet, motion[1])
    ground, planar = hit if motion[1] < 0 else no_hit(), (motion[0], 0.0, motion[2])
    bumped, distance = hit.row != NOTHING and motion[1] > 0, flat_length(motion)
    if distance < _EPSILON:
        return Walk(feet, ground, Walls(NOTHING, ZERO, ZERO), 0.0), bumped
    # On the rounded nose of a stair a body touches nothing level, and yet it is still climbing.
    if ground.row == NOTHING and not (
        was_standing and motion[1] < 0 and _find_floor(space, feet, planar, 0.05, step, math.inf)[1].row != NOTHING
    ):
        end, walls = move_xz(space, feet, planar)
        return Walk(end, ground, walls, 0.0), bumped
    # Turning further and further aside finds the way along an edge, whichever way that runs.
    for attempt in range(7):
        turn = _TURN * ((attempt + 1) >> 1) * (2 * (attempt & 1) - 1)
        cosine, sine = math.cos(turn), math.sin(turn)
        aside = cosine * planar[0] + sine * planar[2], 0.0, cosine * planar[2] - sine * planar[0]
        result = _move_grounded(space, feet, scaled(aside, cosine), step, ground)
        if result.ground.row != NOTHING:
            return result, False
        if not hold_edge:
            return Walk(result.feet, ground, result.walls, result.stepped), False
    return Walk(feet, ground, Walls(A_BLOCK, scaled(planar, -1 / distance), ZERO), 0.0), False


@routine
def clip_to_walls(vector: Triple, walls: Walls) -> Triple:
    """Removes from a motion or velocity the part that points into the walls."""
    left = add_scaled(vector, walls.last, -min(dot(vector, walls.last), 0.0))
    if dot(left, walls.before) > -1e-12:
        return left
    left = add_scaled(vector, walls.before, -min(dot(vector, walls.before), 0.0))
    return left if dot(left, walls.last) > -1e-12 else (0.0, vector[1], 0.0)


@routine
def _move_y(space: Space, feet: Triple, rise: float) -> tuple[Triple, Hit]:
    """Slides along what is too steep to stop it. The hit is the floor or the ceiling."""
    motion, last, hit = (0.0, rise, 0.0), ZERO, no_hit()
    for _ in range(_DEFLECTIONS):
        feet, hit = cast(space, feet, motion)
        if hit.row == NOTHING or hit.normal[1] * math.copysign(1.0, -rise) >= WALKABLE:
            break
        left = scaled(motion, 1 - hit.fraction)
        motion = add_scaled(left, hit.normal, -dot(left, hit.normal))
        if dot(motion, last) < 0:
            crease = cross(last, hit.normal)
            # In a gully that is level enough, it stands on both sides at once.
            if abs(crease[1]) <= _GULLY * length(crease) + _EPSILON:
                break
            motion = scaled(crease, dot(left, crease) / dot(crease, crease))
        if motion[1] * rise <= 0:
            break
        last = hit.normal
    return feet, hit


@routine
def move_xz(space: Space, feet: Triple, planar: Triple) -> tuple[Triple, Walls]:
    """Climbs slopes at full speed. Anything steeper is an upright wall, so pushing at it gains no height."""
    walls, rise = Walls(NOTHING, ZERO, ZERO), 0.0
    for _ in range(_DEFLECTIONS):
        feet, hit = cast(space, feet, raised(planar, rise))
        if hit.row == NOTHING:
            break
        planar, normal = scaled(planar, 1 - hit.fraction), hit.normal
        if normal[1] >= WALKABLE:
            rise = -dot(planar, normal) / normal[1]
            continue
        facing = (normal[0], 0.0, normal[2]) if flat_length(normal) > _EPSILON else scaled(planar, -1.0)
        facing = scaled(facing, 1 / max(length(facing), 1e-300))
        walls = Walls(hit.row, facing, walls.before if facing == walls.last else walls.last)
        planar, rise = clip_to_walls(planar, walls), 0.0
        if length(planar) < _EPSILON:
            break
    return feet, walls


@routine
def _move_grounded(space: Space, feet: Triple, planar: Triple, step: float, ground: Hit) -> Walk:
    """Its ground is NOTHING if it ends over a drop."""
    end, walls = move_xz(space, feet, planar)
    kicks = walls.row >= 0 and space.shapes[walls.row].is_light and space.grid.boxes[walls.row, 4] > feet[1] + _KICKED
    if walls.row != NOTHING and step > 0 and not kicks:
        climbed = _step_up(space, feet, planar, step, dot(subtract(end, feet), planar))
        if climbed.ground.row != NOTHING:
            return climbed
    slope = length(planar) * STEEPEST + SLOP
    landing, floor = _find_floor(space, end, planar, max(step, slope) + max(end[1] - feet[1], 0.0), step, math.inf)
    # From block to block it drops, as it does where there is no prop.
    if floor.row == NOTHING or (floor.row == A_BLOCK and ground.row == A_BLOCK):
        return Walk(end, floor, walls, 0.0)
    is_step = floor.normal[1] > _FLAT or end[1] - landing[1] > slope
    return Walk(landing, floor, walls, min(landing[1] - feet[1], 0.0) * is_step)


@routine
def _step_up(space: Space, feet: Triple, planar: Triple, step: float, progress: float) -> Walk:
    """Steps up, if that gets further. Under a low lintel, only rising no higher than the sill gets through."""
    above = raised(add_scaled(feet, planar, 1.0), step)
    sill = cast_box(space, above, (0.0, -step, 0.0), space.probe.width, 10 * SLOP)[0][1] - feet[1] + 10 * SLOP
    best = Walk(feet, no_hit(), Walls(NOTHING, ZERO, ZERO), 0.0)
    for attempt in range(1 + (20 * SLOP < sill < step)):
        end, walls = move_xz(space, cast(space, feet, (0.0, sill if attempt else step, 0.0))[0], planar)
        further = dot(subtract(end, feet), planar)
        if further > progress + 1e-3 * dot(planar, planar):
            landing, floor = _find_floor(space, end, planar, end[1] - feet[1] + step, step, feet[1] + step)
            if floor.row != NOTHING and landing[1] - feet[1] <= step + SLOP:
                best, progress = Walk(landing, floor, walls, landing[1] - feet[1]), further
                if walls.row == NOTHING:
                    break
    return best


@routine
def _find_floor(
    space: Space, feet: Triple, planar: Triple, depth: float, step: float, highest: float
) -> tuple[Triple, Hit]:
    """Where the body comes down, if that is on a floor, or on the steep face of a step with a floor just ahead.

    That floor may be no higher than highest, or a body would climb a leaning wall of twice its step height.
    """
    landing, hit = cast(space, feet, (0.0, -depth, 0.0))
    if hit.row == NOTHING or hit.normal[1] >= WALKABLE:
        return landing, hit
    above, _ = cast(space, landing, (0.0, min(step, max(highest - landing[1], 0.0)), 0.0))
    ahead, _ = cast(space, above, scaled(planar, space.probe.width / 2 / length(planar)))
    _, floor = cast(space, ahead, (0.0, landing[1] - step - ahead[1], 0.0))
    # Pushing along the foot of a cliff must not count the ground beside it as a tread.
    head_on = abs(dot(hit.normal, planar)) > 0.3 * length(planar)
    return landing, hit if floor.normal[1] >= WALKABLE and head_on else no_hit()
