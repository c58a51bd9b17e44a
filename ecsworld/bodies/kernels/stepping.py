"""Gravity and collision for all bodies, in one call."""

import math

from ecsworld.bodies.kernels.footsteps import note_footsteps
from ecsworld.bodies.kernels.freeing import free_from_props
from ecsworld.bodies.kernels.layout import ASKED, UNASKED, WAITS, Stepping
from ecsworld.bodies.kernels.sliding import slide
from ecsworld.bodies.kernels.spreading import spread
from ecsworld.bodies.kernels.walking import clip_to_walls, walk
from ecsworld.collision.kernels.blocks import is_in_liquid, is_loaded
from ecsworld.collision.kernels.casting import NOTHING, WALKABLE, begin_probe, gather, ignore
from ecsworld.collision.kernels.layout import OF_AGENT, OF_BODY, STATIC, Space
from ecsworld.collision.kernels.neighbours import place
from ecsworld.ecs.packed.field_arrays import WRITTEN
from ecsworld.jit import kernel, routine
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, is_zero, raised, read, scaled, subtract, write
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


@kernel
def step_bodies(arrays: Stepping, world: Space, rows: Array, dt: float, carried: Array, left: Array) -> int:
    """Steps the bodies in rows. Lists in left those that missed something, and are as they were, and returns how many.

    If carried has a motion for each body, it moves them by that instead, as their platforms have moved.
    """
    bodies, space, count = by_reference(arrays), by_reference(world), 0
    for row in rows:
        _begin(bodies, space, row)
        if len(carried):
            _carry(bodies, space, row, read(carried, row))
        else:
            _step(bodies, space, row, dt)
        if space.probe.missed:
            left[count] = row
            count += 1
    return count


@routine
def _begin(bodies: Stepping, space: Space, row: int) -> None:
    crowd = bodies.crowd
    state = crowd.states[row]
    # Agents keep apart by steering, which costs far less than meeting each other's moving triangles.
    layers = 1 << STATIC | 1 << OF_BODY | (not state.is_agent) << OF_AGENT
    begin_probe(space, crowd.width[row], crowd.height[row], layers)
    ignore(space, crowd.transform_rows[row])
    for camera in range(len(bodies.cameras) * state.is_player):
        ignore(space, bodies.cameras[camera])


@routine
def _carry(bodies: Stepping, space: Space, row: int, motion: Triple) -> None:
    # Whatever moves with the platform is still where it was in the last frame.
    root = space.transform_rows[bodies.crowd.rides[row]]
    while space.parents[root] >= 0:
        root = space.parents[root]
    ignore(space, root)
    start = read(bodies.positions, bodies.crowd.transform_rows[row])
    gather(space, start, motion, abs(motion[1]) + 0.1)
    end = walk(space, start, motion, 0.0, False, False)[0].feet
    if not space.probe.missed:
        _put(bodies, row, end)


@routine
def _step(bodies: Stepping, space: Space, row: int, dt: float) -> None:
    crowd, body, step = bodies.crowd, bodies.body, bodies.step
    start, velocity, floats = read(crowd.feet, row), read(body.velocity, row), body.floats[row]
    if not is_loaded(space, start):
        write(body.moved, row, ZERO)
        write(crowd.trails[row], 0, start)
        body.stepped[row], crowd.asleep[row] = 0.0, not space.probe.missed
        return
    bodies.draft[0] = crowd.states[row]
    state, drift = bodies.draft[0], ZERO
    if state.is_solid and state.is_prop and not state.is_agent:
        drift, state.spreading = spread(crowd, row, state.spreading, dt)
    if state.noclip:
        space.probe.layers, state.stuck = 0, 0
    elif state.spreading:
        space.probe.layers = 1 << STATIC
    freed = free_from_props(space, state, start)
    in_liquid = is_in_liquid(space, raised(freed, space.probe.height * WAIST_HEIGHT))
    fall = velocity[1] if floats else _apply_gravity(velocity[1], body.gravity[row], in_liquid, dt)
    step.step_height = body.step_height[row]
    step.holds_edge = body.holds_edge[row] or state.spreading > 0 or (state.is_agent and state.holds_edge)
    end, after = _move(bodies, space, freed, (velocity[0], fall, velocity[2]), drift, body.on_ground[row], dt)
    ride = _choose_ride(bodies, space, crowd.rides[row], end, floats)
    if bodies.props_loading and end[1] < min(state.lowest, freed[1]) and not (step.on_ground or floats):
        if bodies.waits[row] == UNASKED:
            bodies.waits[row], space.probe.missed = ASKED, 1
        elif bodies.waits[row] == WAITS:
            end, after, step.is_steady = freed, (after[0], 0.0, after[2]), False
    if step.on_ground or floats:
        state.lowest = end[1] - SAFE_DROP * (step.on_ground and not state.on_prop)
    if space.probe.missed:
        return
    write(body.velocity, row, after)
    write(body.moved, row, subtract(end, freed))
    body.on_ground[row], body.against_wall[row], body.stepped[row] = step.on_ground, step.against_wall, step.stepped
    note_footsteps(bodies, row, in_liquid)
    body.in_liquid[row], bodies.waits[row], crowd.states[row] = in_liquid, UNASKED, state
    if step.wall >= 0:
        push = bodies.pushes[step.pushes]
        push.body, push.wall, push.x, push.z = row, step.wall, step.push_x, step.push_z
        step.pushes += 1
    is_busy = state.spreading > 0 or state.stuck > 0 or not step.is_steady
    crowd.asleep[row] = end == start and is_zero(velocity) and is_zero(after) and not is_busy
    crowd.grounds[row], crowd.rides[row] = step.ground, ride
    write(crowd.trails[row], 0, read(crowd.trails[row], 1))
    write(crowd.trails[row], 1, end)
    crowd.asleep[row] &= read(crowd.trails[row], 0) == end
    _put(bodies, row, end)


@routine
def _put(bodies: Stepping, row: int, end: Triple) -> None:
    transform = bodies.crowd.transform_rows[row]
    if read(bodies.positions, transform) != end:
        write(bodies.positions, transform, end)
        bodies.position_flags[transform] = WRITTEN
    place(bodies.crowd, row, read(bodies.crowd.trails[row], 0), end)


@routine
def _apply_gravity(rise: float, gravity: float, in_liquid: bool, dt: float) -> float:
    if in_liquid:
        return (rise - gravity * (1 - BUOYANCY) * dt) * math.exp(-LIQUID_DRAG * dt)
    return rise - gravity * dt if rise > -TERMINAL_SPEED else rise


@routine
def _move(
    bodies: Stepping, space: Space, feet: Triple, velocity: Triple, drift: Triple, was_standing: bool, dt: float
) -> tuple[Triple, Triple]:
    """Returns the new position and velocity, and fills in bodies.step. drift moves it too, but is not its own."""
    step, probe = bodies.step, space.probe
    step.on_ground, step.against_wall, step.is_steady = False, False, True
    step.stepped, step.ground, step.wall = 0.0, NOTHING, NOTHING
    for _ in range(MAX_SUBSTEPS):
        moving = add_scaled(velocity, drift, 1.0)
        speed = max(abs(moving[0]), max(abs(moving[1]), abs(moving[2])))
        if dt <= 0 or speed == 0 or probe.missed:
            break
        # Above and below the world there is nothing to hit, so the substeps there are as long as is safe.
        clearance = max(feet[1] - HEIGHT, -feet[1] - probe.height)
        substep = min(dt, max(SUBSTEP / speed, clearance / abs(moving[1]) / 2 if clearance > 0 else 0.0))
        # Steps, slopes and walls take a body this far from the straight way.
        margin = step.step_height + probe.width / 2 + 2 * min(speed * substep, SUBSTEP)
        if bodies.draft[0].noclip:
            feet = add_scaled(feet, moving, substep)
        elif gather(space, feet, scaled(moving, substep), margin):
            substep = min(substep, max(SUBSTEP, _distance_to_props(space, feet) / 2) / speed)
            feet, velocity = _move_among_props(bodies, space, feet, velocity, scaled(moving, substep), was_standing)
        else:
            feet, velocity = _move_among_blocks(bodies, space, feet, velocity, scaled(moving, substep))
        dt -= substep
        inside = _within_world(feet[0]), _within_world(feet[1]), _within_world(feet[2])
        feet, velocity = inside, _stopped(velocity, inside, feet)
    return feet, velocity


@routine
def _distance_to_props(space: Space, feet: Triple) -> float:
    """To the nearest bounds, along the axis where that is greatest."""
    boxes, nearest = space.grid.boxes, math.inf
    for n in range(space.probe.near):
        row, distance = space.near[n], 0.0
        for i in range(3):
            distance = max(distance, max(boxes[row, i] - feet[i], feet[i] - boxes[row, i + 3]))
        nearest = min(nearest, distance)
    return nearest


@routine
def _move_among_blocks(
    bodies: Stepping, space: Space, feet: Triple, velocity: Triple, motion: Triple
) -> tuple[Triple, Triple]:
    step = bodies.step
    moved, stepped = slide(space, feet, motion, step.step_height, step.holds_edge)
    step.on_ground |= moved[1] != motion[1] and motion[1] < 0
    step.against_wall |= moved[0] != motion[0] or moved[2] != motion[2]
    step.stepped += stepped
    x, y, z = add_scaled(raised(feet, stepped), moved, 1.0)
    end = _snap(x, moved[0] != motion[0]), _snap(y, moved[1] != motion[1]), _snap(z, moved[2] != motion[2])
    return end, _stopped(velocity, moved, motion)


@routine
def _move_among_props(
    bodies: Stepping, space: Space, feet: Triple, velocity: Triple, motion: Triple, was_standing: bool
) -> tuple[Triple, Triple]:
    step = bodies.step
    result, bumped = walk(space, feet, motion, step.step_height, step.holds_edge, was_standing)
    left, landed = clip_to_walls(velocity, result.walls), result.ground.row != NOTHING
    if landed:
        # Between two steep slopes, either may be what holds it up.
        step.on_ground, step.ground, step.is_steady = True, result.ground.row, result.ground.normal[1] >= WALKABLE
    step.is_steady &= not bumped  # Nothing would wake it if the ceiling went.
    if result.walls.row != NOTHING:
        step.against_wall, step.wall = True, result.walls.row
        step.push_x, step.push_z = velocity[0] - left[0], velocity[2] - left[2]
    step.stepped += result.stepped
    x, y, z = result.feet
    return (x, _snap(y, landed or bumped), z), (left[0], 0.0 if landed or bumped else left[1], left[2])


@routine
def _snap(at: float, is_blocked: bool) -> float:
    """Rounding lands it exactly on the face, so that its feet are at 64 and not just under."""
    return math.floor(at * 1e7 + 0.5) / 1e7 if is_blocked else at


@routine
def _within_world(at: float) -> float:
    return min(max(at, -_BOUND), _BOUND)


@routine
def _stopped(velocity: Triple, got: Triple, wanted: Triple) -> Triple:
    x, y, z = velocity
    return x if got[0] == wanted[0] else 0.0, y if got[1] == wanted[1] else 0.0, z if got[2] == wanted[2] else 0.0


@routine
def _choose_ride(bodies: Stepping, space: Space, ride: int, feet: Triple, floats: bool) -> int:
    state, ground = bodies.draft[0], bodies.step.ground
    if bodies.step.on_ground or floats:
        state.on_prop = ground >= 0
        # Two props with bodies that carried each other would fly off together.
        if ground < 0 or floats or (state.is_prop and space.shapes[ground].owner):
            return -1
        state.ride_prop = space.shapes[ground].prop
        return int(ground)
    for n in range(gather(space, feet, (0.0, -JUMP_REACH, 0.0), 0.0) if ride >= 0 else 0):
        if space.shapes[space.near[n]].prop == state.ride_prop:
            return ride
    return -1
