"""Finds the bodies that were in each zone at any moment of the last step."""

from typing import NamedTuple

import numpy as np

from ecsworld.collision.kernels.crowd import Crowd
from ecsworld.jit import kernel, routine
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import Array
from ecsworld.physics.spatial_hash import ALL_LAYERS, NO_LIMIT, find_boxes
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, cross, dot, length, raised, read, scaled, subtract

CROSSING = np.dtype([("zone", np.int64), ("entity", np.int64), ("enter", np.float64), ("inside", np.bool_)], align=True)
"""enter is the fraction of the step at which it came in. inside is whether it is still there."""
_TOUCHING = 1e-6
_AXES = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Tumblers(NamedTuple):
    """The rigid bodies, with their bounds at the start and the end of the step."""

    entities: Array
    before: Array
    now: Array


class Carriers(NamedTuple):
    """Each zone's row in the Transforms, and some of their columns."""

    rows: Array
    parents: Array
    entities: Array
    positions: Array
    origins: Array
    dirty: Array


@kernel
def find_crossings(
    zones: Carriers, centres: Array, halves: Array, arrays: Crowd, entities: Array, tumblers: Tumblers, found: Array
) -> int:
    """halves holds each zone's half sides as columns. Returns how many there are, which may be more than fit."""
    crowd, rigid, count = by_reference(arrays), by_reference(tumblers), 0
    carriers = by_reference(zones)
    for zone in range(len(centres)):
        since, carried = _carriage(carriers, zone, crowd, rigid)
        centre, sides = add_scaled(read(centres, zone), since, 1.0), halves[zone]
        reach = _reach(sides, _AXES[0]), _reach(sides, _AXES[1]), _reach(sides, _AXES[2])
        reach = add_scaled(reach, (abs(carried[0]), abs(carried[1]), abs(carried[2])), 0.5)
        halfway = add_scaled(centre, carried, -0.5)
        low, high = subtract(halfway, reach), add_scaled(halfway, reach, 1.0)
        near = find_boxes(crowd.grid, low, high, ALL_LAYERS, NO_LIMIT, crowd.found)
        for n in range(near + len(rigid.entities)):
            if n < near:
                row = crowd.found[n]
                entity, half = entities[row], (crowd.width[row] / 2, crowd.height[row] / 2, crowd.width[row] / 2)
                end, motion = raised(read(crowd.feet, row), half[1]), _motion(crowd, row)
            elif not _came_near(rigid, n - near, low, high):
                continue
            else:
                entity, end = rigid.entities[n - near], _middle(rigid.now, n - near)
                half, motion = subtract(end, read(rigid.now, n - near)), _tumble(rigid, n - near)
            motion = subtract(motion, carried)
            enter, leave = _times(sides, subtract(subtract(end, motion), centre), motion, half)
            if enter < leave and enter <= 1 and leave > 0 and not _carries(carriers, zone, entity):
                if count < len(found):
                    found[count].zone, found[count].entity = zones.entities[zones.rows[zone]], entity
                    found[count].enter, found[count].inside = enter, leave > 1
                count += 1
    return count


@routine
def _carriage(zones: Carriers, zone: int, crowd: Crowd, rigid: Tumblers) -> tuple[Triple, Triple]:
    """How far the body that carries a zone has gone: since world matrices were worked out, and in this step."""
    root = zones.rows[zone]
    while zones.parents[root] >= 0:
        root = zones.parents[root]
    position = read(zones.positions, root)
    since = ZERO if zones.dirty[root] else subtract(position, read(zones.origins, root))
    for n in range(find_boxes(crowd.grid, position, raised(position, 0.01), ALL_LAYERS, NO_LIMIT, crowd.found)):
        if crowd.transform_rows[crowd.found[n]] == root:
            return since, _motion(crowd, crowd.found[n])
    for row in range(len(rigid.entities)):
        if rigid.entities[row] == zones.entities[root]:
            return since, _tumble(rigid, row)
    return ZERO, ZERO


@routine
def _motion(crowd: Crowd, row: int) -> Triple:
    return subtract(read(crowd.feet, row), read(crowd.trails[row], 0))


@routine
def _tumble(rigid: Tumblers, row: int) -> Triple:
    return subtract(_middle(rigid.now, row), _middle(rigid.before, row))


@routine
def _carries(zones: Carriers, zone: int, entity: int) -> bool:
    row = zones.rows[zone]
    while row >= 0 and zones.entities[row] != entity:
        row = zones.parents[row]
    return bool(row >= 0)


@routine
def _came_near(rigid: Tumblers, row: int, low: Triple, high: Triple) -> bool:
    for i in range(3):
        if min(rigid.before[row, i], rigid.now[row, i]) > high[i]:
            return False
        if max(rigid.before[row, i + 3], rigid.now[row, i + 3]) < low[i]:
            return False
    return True


@routine
def _middle(boxes: Array, row: int) -> Triple:
    return scaled(add_scaled(read(boxes, row), (boxes[row, 3], boxes[row, 4], boxes[row, 5]), 1.0), 0.5)


@routine
def _side(sides: Array, number: int) -> Triple:
    return sides[0, number], sides[1, number], sides[2, number]


@routine
def _reach(sides: Array, axis: Triple) -> float:
    return abs(dot(_side(sides, 0), axis)) + abs(dot(_side(sides, 1), axis)) + abs(dot(_side(sides, 2), axis))


@routine
def _times(sides: Array, start: Triple, motion: Triple, half: Triple) -> tuple[float, float]:
    """When an upright box that moves from start overlaps a zone at the origin, by separating axes."""
    enter, leave = -np.inf, np.inf
    for number in range(15):
        axis = _AXES[number % 3]
        if number >= 6:
            axis = cross(axis, _side(sides, number // 3 - 2))
        elif number >= 3:
            axis = cross(_side(sides, number % 3), _side(sides, (number + 1) % 3))
        if length(axis) < 1e-9:
            continue
        axis = scaled(axis, 1 / length(axis))
        reach = _reach(sides, axis) + abs(axis[0]) * half[0] + abs(axis[1]) * half[1] + abs(axis[2]) * half[2]
        reach, at, speed = max(reach - _TOUCHING, _TOUCHING), dot(start, axis), dot(motion, axis)
        if speed != 0:
            one, other = (-reach - at) / speed, (reach - at) / speed
            enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
        if (speed == 0 and abs(at) >= reach) or enter > 1 or leave <= 0:
            return np.inf, -np.inf
    return enter, leave
