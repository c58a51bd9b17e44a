"""Moves a body out of the props that have moved or appeared inside it."""

import math
from typing import Any

from ecsworld.collision.kernels.casting import (
    NOTHING,
    WALKABLE,
    Hit,
    cast,
    gather,
    ignore,
    is_ignored,
    overlap,
    trace_rows,
)
from ecsworld.collision.kernels.layout import STATIC, Space
from ecsworld.jit import routine
from ecsworld.physics.tracing import ANY_OVERLAP, RAY
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, flat_length, raised, scaled, subtract

_MAX_LIFT = 0.25
"""How far a creature or a crate may lift what stands on it."""
_DOWNSTAIRS = 0.0, -4.0, 0.0
"""How far below a body the floor of its room may be."""
_RETRY_STEPS = 30
"""Fixed steps before a body that found no way out looks again."""
_MAX_PUSHES = 6
_RAYS = 48
_DISTANCES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.5, 7.0, 11.0, 18.0, 32.0)
_EIGHTHS = (0, 2, 4, 6, 1, 3, 5, 7)


@routine
def free_from_props(space: Space, state: Any, feet: Triple) -> Triple:
    """A position at which the body is inside no prop. An overlapping prop with a Body is ignored instead."""
    if not gather(space, feet, _DOWNSTAIRS, _MAX_LIFT):
        state.around_key = 0
        return feet
    probe, meets_creatures = space.probe, False
    for n in range(probe.near):
        if space.shapes[space.near[n]].owner:
            feet, meets_creatures = _leave_creature(space, n, feet, state.is_prop), True
    layers, probe.layers = probe.layers, 1 << STATIC
    if meets_creatures:
        gather(space, feet, _DOWNSTAIRS, 0.0)
    feet = _leave_scenery(space, state, feet)
    probe.layers = layers
    return feet


@routine
def _leave_scenery(space: Space, state: Any, feet: Triple) -> Triple:
    enclosed = False
    # A body cannot walk into a closed mesh, so only one that is new or has just moved can enclose it.
    for n in range(space.probe.near * _surroundings_changed(space, state, feet)):
        enclosed = enclosed or _encloses(space, n, feet)
    deepest = overlap(space, 0, space.probe.near, feet)
    state.stuck = max(state.stuck - 1, 0)
    if (deepest.row == NOTHING and not enclosed) or state.stuck or space.probe.missed:
        return feet
    if not enclosed:
        pushed, is_free = _push_out(space, feet, deepest)
        if is_free:
            return pushed
    place, is_free = _find_free_place(space, feet)
    state.stuck = _RETRY_STEPS * (not is_free)
    return place


@routine
def _leave_creature(space: Space, n: int, feet: Triple, is_prop: bool) -> Triple:
    """A prop with a Body may lift this one a little, but never pushes it sideways, which could put it inside a wall."""
    if is_ignored(space, space.near[n]) or not _blocks_place(space, n, feet):
        return feet
    if not is_prop and not _blocks_place(space, n, raised(feet, _MAX_LIFT)):
        above, _ = cast(space, feet, (0.0, _MAX_LIFT, 0.0))
        if not _blocks_place(space, n, above):
            return cast(space, above, subtract(feet, above))[0]
    ignore(space, space.transform_rows[space.near[n]])
    return feet


@routine
def _blocks_place(space: Space, n: int, feet: Triple) -> bool:
    hit = trace_rows(space, n, n + 1, ANY_OVERLAP, feet, ZERO, space.probe.width, space.probe.height)
    return hit.row != NOTHING or _encloses(space, n, feet)


@routine
def _holds(space: Space, row: int, point: Triple) -> bool:
    boxes, inside = space.grid.boxes, True
    for i in range(3):
        inside &= (boxes[row, i] < point[i]) & (point[i] < boxes[row, i + 3])
    return inside


@routine
def _surroundings_changed(space: Space, state: Any, feet: Triple) -> bool:
    """Whether other bounds hold the body's middle than at the last step, or they have moved by half its width."""
    key, moved, around = 0, 0.0, state.around
    for i in range(6):
        total = 0.0
        for n in range(space.probe.near):
            row = space.near[n]
            if _holds(space, row, raised(feet, space.probe.height / 2)):
                key += (row + 1) * 2654435761 ^ space.shapes[row].prop * 40503
                total += space.grid.boxes[row, i]
        moved += (total - around[i]) * (total - around[i])
        around[i] = total
        if not key:
            break
    changed = key != 0 and (key != state.around_key or math.sqrt(moved) > space.probe.width / 2)
    state.around_key = key
    return bool(changed)


@routine
def _encloses(space: Space, n: int, feet: Triple) -> bool:
    """Whether only the backs of a part's triangles are in sight, as inside a rock. Its underside may be open."""
    row, boxes, middle = space.near[n], space.grid.boxes, raised(feet, space.probe.height / 2)
    if not _holds(space, row, middle):
        return False
    reach = boxes[row, 3] - boxes[row, 0] + boxes[row, 4] - boxes[row, 1] + boxes[row, 5] - boxes[row, 2]
    for ray in range(-2, _RAYS):
        angle = ray * math.tau / _RAYS
        way = (math.cos(angle), 0.0, math.sin(angle)) if ray >= 0 else (0.0, 2.0 * ray + 3, 0.0)
        hit = trace_rows(space, n, n + 1, RAY, middle, scaled(way, reach), 0.0, 0.0)
        if not hit.back_face and (hit.row != NOTHING or ray > -2):
            return False
    # A room looks like the inside of a closed mesh, but has a floor of the same model under it.
    nearest, on_floor = math.inf, False
    for other in range(space.probe.near):
        if space.shapes[space.near[other]].prop == space.shapes[row].prop:
            hit = trace_rows(space, other, other + 1, RAY, middle, _DOWNSTAIRS, 0.0, 0.0)
            if hit.row != NOTHING and hit.fraction < nearest:
                nearest, on_floor = hit.fraction, not hit.back_face
    return not on_floor


@routine
def _push_out(space: Space, feet: Triple, deepest: Hit) -> tuple[Triple, bool]:
    """Pushes the body out of one triangle after another, by the shortest way. Also gives whether that frees it."""
    gather(space, feet, ZERO, 2 * space.probe.height)
    for _ in range(_MAX_PUSHES):
        normal, depth = deepest.normal, -deepest.fraction
        flat = flat_length(normal)
        # Straight up from a floor and straight out from a wall, so that it neither creeps nor is pressed down.
        if normal[1] >= WALKABLE:
            push = 0.0, depth / normal[1], 0.0
        elif flat > 0.3:
            push = scaled((normal[0], 0.0, normal[2]), depth / (flat * flat))
        else:
            push = scaled(normal, depth)
        feet, _ = cast(space, feet, push)
        deepest = overlap(space, 0, space.probe.near, feet)
        if deepest.row == NOTHING:
            return feet, True
    return feet, False


@routine
def _find_free_place(space: Space, feet: Triple) -> tuple[Triple, bool]:
    """The nearest in a straight line, upwards or level. The line passes only through the props that hold the body."""
    near, everything = space.near, gather(space, feet, ZERO, _DISTANCES[-1])
    others = everything
    for n in range(everything - 1, -1, -1):
        if _blocks_place(space, n, feet):
            others -= 1
            near[n], near[others] = near[others], near[n]
    closed_ways, gone = 0, 0.0
    for distance in _DISTANCES:
        for number in range(1 + len(_EIGHTHS)):
            if closed_ways >> number & 1:
                continue
            angle = _EIGHTHS[number - 1] * math.tau / 8
            way = (math.cos(angle), 0.0, math.sin(angle)) if number else (0.0, 1.0, 0.0)
            space.probe.near = others
            end, hit = cast(space, add_scaled(feet, way, gone), scaled(way, distance - gone))
            space.probe.near = everything
            is_free = overlap(space, 0, everything, end).row == NOTHING
            for n in range(others, everything):
                is_free = is_free and not _encloses(space, n, end)
            if is_free:
                return end, True
            closed_ways |= (hit.row != NOTHING) << number
        gone = distance
    return feet, False
