"""The character controller in plain Python, for one body at a time. The kernel must agree with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyglm import glm

from ecsworld.maths import Vec3
from ecsworld.physics.shapes import CollisionShapes, Contact
from ecsworld.physics.sweep import SKIN, Box, Obstacles, X, Y, Z, shifted, standing_box
from ecsworld.physics.triangles import SLOP

WALKABLE = math.cos(math.radians(50.1))
UP = Vec3(0, 1, 0)
_STEEPEST = math.tan(math.acos(WALKABLE))
_DEFLECTIONS = 5
_EPSILON = 1e-7
_FLAT = 0.9999


def step(solids, colliders, feet, body, dt):
    """Returns the new feet, and updates a Body that is not spawned. The motion must be shorter than 2 blocks."""
    body.in_liquid = solids.liquid_at(feet.x, feet.y + body.height * 0.4, feet.z) is not None
    if body.in_liquid:
        body.velocity.y = (body.velocity.y - body.gravity * 0.14 * dt) * math.exp(-3.5 * dt)
    else:
        body.velocity.y -= body.gravity * dt
    motion, box = body.velocity * dt, standing_box(tuple(feet), body.width, body.height)
    margin = body.step_height + body.width / 2 + 2 * max(map(abs, motion))
    low = [box[axis] + min(motion[axis], 0) - margin for axis in range(3)]
    near = colliders.within(low + [box[axis + 3] + max(motion[axis], 0) + margin for axis in range(3)])
    if near:
        space = Space(solids.boxes, CollisionShapes(solid.shape for solid in near), body.width, body.height)
        result = walk(space, feet, motion, body.step_height, body.holds_edge, body.on_ground)
        end, body.velocity = Vec3(result.feet), clip_to_walls(body.velocity, result.walls)
        if result.ground is not None or result.bumped:
            end.y, body.velocity.y = round(end.y, 7), 0.0
        body.on_ground, body.against_wall = result.ground is not None, bool(result.walls)
        return end
    result = slide(box, tuple(motion), solids.boxes, body.step_height, body.holds_edge)
    body.on_ground, body.against_wall = result.blocked[Y] and motion.y < 0, result.blocked[X] or result.blocked[Z]
    end = feet + result.moved
    for axis in range(3):
        if result.blocked[axis]:
            end[axis], body.velocity[axis] = round(end[axis], 7), 0.0
    return end


class SlideResult(NamedTuple):
    moved: list[float]
    blocked: list[bool]
    stepped: float = 0.0
    """How much of the rise came from climbing a step."""


def slide(box: Box, motion: Sequence[float], obstacles: Obstacles, step: float, hold_edge: bool) -> SlideResult:
    """Moves along y, then x, then z, each swept in full, so nothing is skipped however long the motion.

    A box that stands on something climbs ledges up to step high. With hold_edge it will not walk off a
    drop deeper than that. An obstacle that it already overlaps is ignored, so that it can get out.
    """
    region = [box[axis] + min(motion[axis], 0) for axis in range(3)]
    region += [box[axis + 3] + max(motion[axis], 0) for axis in range(3)]
    region[Y] -= step
    region[Y + 3] += step
    near = obstacles(region)

    fall = _clip(box, Y, motion[Y], near)
    standing = motion[Y] < 0 and fall != motion[Y]
    box = shifted(box, (0, fall, 0))
    x, z = _walk(box, motion, near, step if standing and hold_edge else None)
    stepped = 0.0
    if standing and step and (x, z) != (motion[X], motion[Z]):
        rise = _clip(box, Y, step, near)
        raised = shifted(box, (0, rise, 0))
        high_x, high_z = _walk(raised, motion, near, step + rise if hold_edge else None)
        if high_x**2 + high_z**2 > x * x + z * z + SKIN**2:
            x, z = high_x, high_z
            stepped = rise + _clip(shifted(raised, (x, 0, z)), Y, -rise, near)
    return SlideResult([x, fall + stepped, z], [x != motion[X], fall != motion[Y], z != motion[Z]], stepped)


def _walk(box: Box, motion: Sequence[float], near: list[Box], deepest_drop: float | None) -> tuple[float, float]:
    moved = [0.0, 0.0, 0.0]
    for axis in (X, Z):
        moved[axis] = _clip(shifted(box, moved), axis, motion[axis], near)
        if deepest_drop is not None and _clip(shifted(box, moved), Y, -deepest_drop, near) == -deepest_drop:
            moved[axis] = 0.0
    return moved[X], moved[Z]


def _clip(box: Box, axis: int, distance: float, near: list[Box]) -> float:
    if not distance:
        return 0.0
    a, b = (axis + 1) % 3, (axis + 2) % 3
    for other in near:
        if (
            box[a] < other[a + 3] - SKIN
            and other[a] < box[a + 3] - SKIN
            and box[b] < other[b + 3] - SKIN
            and other[b] < box[b + 3] - SKIN
        ):
            if distance > 0 and other[axis] > box[axis + 3] - SKIN:
                distance = min(distance, max(other[axis] - box[axis + 3], 0.0))
            elif distance < 0 and other[axis + 3] < box[axis] + SKIN:
                distance = max(distance, min(other[axis + 3] - box[axis], 0.0))
    return distance


@dataclass(frozen=True, slots=True)
class Space:
    blocks: Obstacles
    shapes: CollisionShapes
    width: float
    height: float

    def cast(self, feet: Vec3, motion: Vec3) -> tuple[Vec3, Contact | None]:
        """Where a straight motion ends, and what stops it. What the body already overlaps is ignored."""
        contact = self.shapes.sweep(feet, self.width, self.height, motion)
        box, way = standing_box(tuple(feet), self.width, self.height), tuple(motion)
        region = [box[i] + (min if i < 3 else max)(way[i % 3], 0.0) for i in range(6)]
        for block in self.blocks(region):
            found = _sweep_box(box, way, block)
            # A floor that lies flush with the ground is the one stood on, so that it carries the body.
            if found is not None and (contact is None or found.fraction < contact.fraction - 1e-9):
                contact = found
        return feet + motion * (1.0 if contact is None else contact.fraction), contact


def _sweep_box(box: Box, motion: Sequence[float], other: Box) -> Contact | None:
    enter, leave, face = -math.inf, 1.0, (0, 0.0)
    for axis in (1, 0, 2):
        for side, gap in ((1.0, box[axis] - other[axis + 3]), (-1.0, other[axis] - box[axis + 3])):
            closing = -side * motion[axis]
            if gap > -SKIN:
                if closing <= 0 or gap - closing > -SKIN / 2:
                    return None
                if gap / closing > enter:
                    enter, face = gap / closing, (axis, side)
            elif gap - closing > -SKIN:
                leave = min(leave, (gap + SKIN) / closing)
    if not -math.inf < enter < leave:
        return None
    normal = Vec3()
    normal[face[0]] = face[1]
    return Contact(max(enter, 0.0), normal)


class WalkResult(NamedTuple):
    feet: Vec3
    ground: Contact | None
    walls: list[Vec3]
    """The horizontal normals of the walls that deflected it."""
    bumped: bool = False
    """Whether it hit its head."""
    stepped: float = 0.0
    """How much of the rise or drop came from a step."""


def walk(space: Space, feet: Vec3, motion: Vec3, step: float, hold_edge: bool, was_standing: bool) -> WalkResult:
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


def _move_y(space: Space, feet: Vec3, rise: float) -> tuple[Vec3, Contact | None]:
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


def _move_xz(space: Space, feet: Vec3, planar: Vec3) -> tuple[Vec3, list[Vec3]]:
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


def _move_grounded(space: Space, feet: Vec3, planar: Vec3, step: float, ground: Contact | None) -> WalkResult:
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


def _step_up(space: Space, feet: Vec3, planar: Vec3, step: float, progress: float) -> WalkResult | None:
    """Steps up, if that gets further. Under a low lintel, only rising no higher than the sill gets through."""
    sole = Space(space.blocks, space.shapes, space.width, 10 * SLOP)
    sill = sole.cast(feet + planar + UP * step, UP * -step)[0].y - feet.y + 10 * SLOP
    best, whole = None, glm.length2(planar)
    for rise in (step, sill) if 20 * SLOP < sill < step else (step,):
        raised, _ = space.cast(feet, UP * rise)
        end, walls = _move_xz(space, raised, planar)
        further = glm.dot(end - feet, planar)
        if further > progress + 1e-3 * whole and (
            found := _find_floor(space, end, planar, end.y - feet.y + step, step, feet.y + step)
        ):
            landing, floor = found
            if landing.y - feet.y <= step + SLOP:
                best, progress = WalkResult(landing, floor, walls, stepped=landing.y - feet.y), further
                if not walls:
                    break
    return best


def _find_floor(
    space: Space, feet: Vec3, planar: Vec3, depth: float, step: float, highest: float = math.inf
) -> tuple[Vec3, Contact] | None:
    """Where the body comes down, if that is on a floor, or on the steep face of a step with a floor just ahead."""
    landing, contact = space.cast(feet, UP * -depth)
    if contact is None:
        return None
    if contact.normal.y >= WALKABLE:
        return landing, contact
    above, _ = space.cast(landing, UP * min(step, max(highest - landing.y, 0)))
    ahead, _ = space.cast(above, Vec3(glm.normalize(planar)) * (space.width / 2))
    _, floor = space.cast(ahead, UP * (landing.y - step - ahead.y))
    beyond = floor is not None and floor.normal.y >= WALKABLE
    # Pushing along the foot of a cliff must not count the ground beside it as a tread.
    head_on = abs(glm.dot(contact.normal, planar)) > 0.3 * glm.length(planar)
    return (landing, contact) if beyond and head_on else None
