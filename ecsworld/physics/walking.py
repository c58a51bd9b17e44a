"""The character controller among meshes: slopes, steps, and sliding along walls at any angle."""

import math
from typing import NamedTuple

from pyglm import glm

from ecsworld.maths import Vec3
from ecsworld.physics.shapes import Contact
from ecsworld.physics.space import UP, WALKABLE, CollisionSpace
from ecsworld.physics.triangles import SLOP

_STEEPEST = math.tan(math.acos(WALKABLE))
_DEFLECTIONS = 5
_EPSILON = 1e-7
_FLAT = 0.9999


class WalkResult(NamedTuple):
    feet: Vec3
    ground: Contact | None
    walls: list[Vec3]
    """The horizontal normals of the walls that deflected it."""
    bumped: bool = False
    """Whether it hit its head."""
    stepped: float = 0.0
    """How much of the rise or drop came from a step."""


def walk(
    space: CollisionSpace, feet: Vec3, motion: Vec3, step: float, hold_edge: bool, was_standing: bool
) -> WalkResult:
    """Moves up or down, then across, so a body that is only falling never slides on a slope that it can stand on."""
    feet, contact = _move_y(space, feet, motion.y)
    ground, planar = contact if motion.y < 0 else None, Vec3(motion.x, 0, motion.z)
    bumped = contact is not None and motion.y > 0
    if glm.length(planar) < _EPSILON:
        return WalkResult(feet, ground, [], bumped)
    # On the rounded nose of a stair a body touches nothing level, and yet it is still climbing.
    if ground is None and not (was_standing and motion.y < 0 and _find_floor(space, feet, planar, 0.05, step)):
        end, walls = _move_xz(space, feet, planar)
        return WalkResult(end, None, walls, bumped)
    result = _move_grounded(space, feet, planar, step, ground)
    if hold_edge and result.ground is None:
        # Turning further and further aside finds the way along an edge, whichever way that runs.
        for degrees in (22.5, -22.5, 45.0, -45.0, 67.5, -67.5):
            turn = math.radians(degrees)
            aside = Vec3(glm.angleAxis(turn, UP) * planar) * math.cos(turn)
            if (result := _move_grounded(space, feet, aside, step, ground)).ground is not None:
                return result
        return WalkResult(feet, ground, [Vec3(-glm.normalize(planar))])
    return result._replace(ground=result.ground or ground)


def clip_to_walls(vector: Vec3, walls: list[Vec3]) -> Vec3:
    """Removes from a motion or velocity the part that points into any of these walls."""
    if not walls:
        return vector
    for wall in reversed(walls):
        left = vector - wall * min(glm.dot(vector, wall), 0.0)
        if all(glm.dot(left, other) > -1e-12 for other in walls):
            return left
    return Vec3(0, vector.y, 0)


def _move_y(space: CollisionSpace, feet: Vec3, rise: float) -> tuple[Vec3, Contact | None]:
    """Slides along what is too steep to stop it. The contact is the floor or the ceiling."""
    motion, last, contact = UP * rise, None, None
    for _ in range(_DEFLECTIONS if rise else 0):
        feet, contact = space.cast(feet, motion)
        if contact is None or contact.normal.y * math.copysign(1, -rise) >= WALKABLE:
            break
        left = motion * (1 - contact.fraction)
        motion = left - contact.normal * glm.dot(left, contact.normal)
        if last is not None and glm.dot(motion, last) < 0:
            crease = Vec3(glm.cross(last, contact.normal))
            # In a gully that is level enough, it stands on both sides at once.
            if abs(crease.y) <= math.sqrt(1 - WALKABLE**2) * glm.length(crease) + _EPSILON:
                break
            motion = crease * (glm.dot(left, crease) / glm.length2(crease))
        if motion.y * rise <= 0:
            break
        last = contact.normal
    return feet, contact


def _move_xz(space: CollisionSpace, feet: Vec3, planar: Vec3) -> tuple[Vec3, list[Vec3]]:
    """Climbs slopes at full speed. Anything steeper is an upright wall, so pushing at it gains no height."""
    walls: list[Vec3] = []
    rise = 0.0
    for _ in range(_DEFLECTIONS):
        feet, contact = space.cast(feet, planar + UP * rise)
        if contact is None:
            break
        planar, normal = planar * (1 - contact.fraction), contact.normal
        if normal.y >= WALKABLE:
            rise = -glm.dot(planar, normal) / normal.y
            continue
        facing = Vec3(normal.x, 0, normal.z)
        walls.append(Vec3(glm.normalize(facing if glm.length(facing) > _EPSILON else -planar)))
        planar, rise = clip_to_walls(planar, walls), 0.0
        if glm.length(planar) < _EPSILON:
            break
    return feet, walls


def _move_grounded(space: CollisionSpace, feet: Vec3, planar: Vec3, step: float, ground: Contact | None) -> WalkResult:
    """Its ground is None if it ends over a drop."""
    end, walls = _move_xz(space, feet, planar)
    if walls and step and (climbed := _step_up(space, feet, planar, step, glm.dot(end - feet, planar))) is not None:
        return climbed
    slope = glm.length(planar) * _STEEPEST + SLOP
    found = _find_floor(space, end, planar, max(step, slope) + max(end.y - feet.y, 0.0), step)
    if found is None:
        return WalkResult(end, None, walls)
    landing, floor = found
    if floor.key is None and ground is not None and ground.key is None:
        # From block to block it drops, as it does where there is no prop.
        return WalkResult(end, floor, walls)
    is_step = floor.normal.y > _FLAT or end.y - landing.y > slope
    return WalkResult(landing, floor, walls, stepped=min(landing.y - feet.y, 0.0) * is_step)


def _step_up(space: CollisionSpace, feet: Vec3, planar: Vec3, step: float, progress: float) -> WalkResult | None:
    """Steps up, if that gets further. Under a low lintel, only rising no higher than the sill gets through."""
    sole = CollisionSpace(space.blocks, space.shapes, space.width, 10 * SLOP)
    sill = sole.cast(feet + planar + UP * step, UP * -step)[0].y - feet.y + 10 * SLOP
    best, whole = None, glm.length2(planar)
    for rise in (step, sill) if 20 * SLOP < sill < step else (step,):
        raised, _ = space.cast(feet, UP * rise)
        end, walls = _move_xz(space, raised, planar)
        further = glm.dot(end - feet, planar)
        if further > progress + 1e-3 * whole and (
            found := _find_floor(space, end, planar, end.y - feet.y + step, step)
        ):
            landing, floor = found
            if landing.y - feet.y <= step + SLOP:
                best, progress = WalkResult(landing, floor, walls, stepped=landing.y - feet.y), further
                if not walls:
                    break
    return best


def _find_floor(
    space: CollisionSpace, feet: Vec3, planar: Vec3, depth: float, step: float
) -> tuple[Vec3, Contact] | None:
    """Where the body comes down, if that is on a floor, or on the steep face of a step with a floor just ahead."""
    landing, contact = space.cast(feet, UP * -depth)
    if contact is None:
        return None
    if contact.normal.y >= WALKABLE:
        return landing, contact
    above, _ = space.cast(landing, UP * step)
    ahead, _ = space.cast(above, Vec3(glm.normalize(planar)) * (space.width / 2))
    _, floor = space.cast(ahead, UP * (landing.y - step - ahead.y))
    beyond = floor is not None and floor.normal.y >= WALKABLE
    # Pushing along the foot of a cliff must not count the ground beside it as a tread.
    head_on = abs(glm.dot(contact.normal, planar)) > 0.3 * glm.length(planar)
    return (landing, contact) if beyond and head_on else None
