"""Moves a body where there are meshes: over slopes and steps, and along walls that face any way."""

import math
from typing import NamedTuple

from pyglm import glm

from ecsworld.maths import Vec3
from ecsworld.physics.shapes import Contact
from ecsworld.physics.space import UP, WALKABLE, Space
from ecsworld.physics.triangles import TOUCH

_STEEPEST = math.tan(math.acos(WALKABLE))
_DEFLECTIONS = 5
_NOTHING = 1e-7
_FLAT = 0.9999


class Stride(NamedTuple):
    feet: Vec3
    ground: Contact | None
    walls: list[Vec3]
    """The level normals of what turned it aside."""
    bumped: bool = False
    """Whether it hit its head."""
    stepped: float = 0.0
    """How much of the rise or drop came from a step."""


def walk(space: Space, feet: Vec3, motion: Vec3, step: float, hold_edge: bool, was_standing: bool) -> Stride:
    """Moves up or down, then across, so a body that is only falling never slides on a slope that it can stand on."""
    feet, contact = _vertically(space, feet, motion.y)
    ground, level = contact if motion.y < 0 else None, Vec3(motion.x, 0, motion.z)
    bumped = contact is not None and motion.y > 0
    if glm.length(level) < _NOTHING:
        return Stride(feet, ground, [], bumped)
    # On the rounded nose of a stair a body touches nothing level, and yet it is still climbing.
    if ground is None and not (was_standing and motion.y < 0 and _floor(space, feet, level, 0.05, step)):
        end, walls = _across(space, feet, level)
        return Stride(end, None, walls, bumped)
    stride = _on_foot(space, feet, level, step, ground)
    if hold_edge and stride.ground is None:
        # Turning further and further aside finds the way along an edge, whichever way that runs.
        for degrees in (22.5, -22.5, 45.0, -45.0, 67.5, -67.5):
            turn = math.radians(degrees)
            aside = Vec3(glm.angleAxis(turn, UP) * level) * math.cos(turn)
            if (stride := _on_foot(space, feet, aside, step, ground)).ground is not None:
                return stride
        return Stride(feet, ground, [Vec3(-glm.normalize(level))])
    return stride._replace(ground=stride.ground or ground)


def along(vector: Vec3, walls: list[Vec3]) -> Vec3:
    """What is left of a motion or a velocity once it no longer goes into any of these walls."""
    if not walls:
        return vector
    for wall in reversed(walls):
        left = vector - wall * min(glm.dot(vector, wall), 0.0)
        if all(glm.dot(left, other) > -1e-12 for other in walls):
            return left
    return Vec3(0, vector.y, 0)


def _vertically(space: Space, feet: Vec3, rise: float) -> tuple[Vec3, Contact | None]:
    """Slides along what is too steep to stop it. The contact is the floor or the ceiling."""
    motion, last, contact = UP * rise, None, None
    for _ in range(_DEFLECTIONS if rise else 0):
        feet, contact = space.cast(feet, motion)
        if contact is None or contact.normal.y * math.copysign(1, -rise) >= WALKABLE:
            break
        left = motion * (1 - contact.part)
        motion = left - contact.normal * glm.dot(left, contact.normal)
        if last is not None and glm.dot(motion, last) < 0:
            crease = Vec3(glm.cross(last, contact.normal))
            # In a gully that is level enough, it stands on both sides at once.
            if abs(crease.y) <= math.sqrt(1 - WALKABLE**2) * glm.length(crease) + _NOTHING:
                break
            motion = crease * (glm.dot(left, crease) / glm.length2(crease))
        if motion.y * rise <= 0:
            break
        last = contact.normal
    return feet, contact


def _across(space: Space, feet: Vec3, level: Vec3) -> tuple[Vec3, list[Vec3]]:
    """Climbs slopes at full speed. Anything steeper is an upright wall, so pushing at it gains no height."""
    walls: list[Vec3] = []
    rise = 0.0
    for _ in range(_DEFLECTIONS):
        feet, contact = space.cast(feet, level + UP * rise)
        if contact is None:
            break
        level, normal = level * (1 - contact.part), contact.normal
        if normal.y >= WALKABLE:
            rise = -glm.dot(level, normal) / normal.y
            continue
        facing = Vec3(normal.x, 0, normal.z)
        walls.append(Vec3(glm.normalize(facing if glm.length(facing) > _NOTHING else -level)))
        level, rise = along(level, walls), 0.0
        if glm.length(level) < _NOTHING:
            break
    return feet, walls


def _on_foot(space: Space, feet: Vec3, level: Vec3, step: float, ground: Contact | None) -> Stride:
    """Its ground is None if it ends over a drop."""
    end, walls = _across(space, feet, level)
    if walls and step and (climbed := _climb(space, feet, level, step, glm.dot(end - feet, level))) is not None:
        return climbed
    slope = glm.length(level) * _STEEPEST + TOUCH
    found = _floor(space, end, level, max(step, slope) + max(end.y - feet.y, 0.0), step)
    if found is None:
        return Stride(end, None, walls)
    landing, floor = found
    if floor.key is None and ground is not None and ground.key is None:
        # From block to block it drops, as it does where there is no prop.
        return Stride(end, floor, walls)
    is_step = floor.normal.y > _FLAT or end.y - landing.y > slope
    return Stride(landing, floor, walls, stepped=min(landing.y - feet.y, 0.0) * is_step)


def _climb(space: Space, feet: Vec3, level: Vec3, step: float, progress: float) -> Stride | None:
    """Steps up, if that gets further. Under a low lintel, only rising no higher than the sill gets through."""
    sole = Space(space.blocks, space.shapes, space.width, 10 * TOUCH)
    sill = sole.cast(feet + level + UP * step, UP * -step)[0].y - feet.y + 10 * TOUCH
    best, whole = None, glm.length2(level)
    for rise in (step, sill) if 20 * TOUCH < sill < step else (step,):
        raised, _ = space.cast(feet, UP * rise)
        end, walls = _across(space, raised, level)
        further = glm.dot(end - feet, level)
        if further > progress + 1e-3 * whole and (found := _floor(space, end, level, end.y - feet.y + step, step)):
            landing, floor = found
            if landing.y - feet.y <= step + TOUCH:
                best, progress = Stride(landing, floor, walls, stepped=landing.y - feet.y), further
                if not walls:
                    break
    return best


def _floor(space: Space, feet: Vec3, level: Vec3, depth: float, step: float) -> tuple[Vec3, Contact] | None:
    """Where the body comes down, if that is on a floor, or on the steep face of a step with a floor just ahead."""
    landing, contact = space.cast(feet, UP * -depth)
    if contact is None:
        return None
    if contact.normal.y >= WALKABLE:
        return landing, contact
    above, _ = space.cast(landing, UP * step)
    ahead, _ = space.cast(above, Vec3(glm.normalize(level)) * (space.width / 2))
    _, floor = space.cast(ahead, UP * (landing.y - step - ahead.y))
    beyond = floor is not None and floor.normal.y >= WALKABLE
    # Pushing along the foot of a cliff must not count the ground beside it as a tread.
    head_on = abs(glm.dot(contact.normal, level)) > 0.3 * glm.length(level)
    return (landing, contact) if beyond and head_on else None
