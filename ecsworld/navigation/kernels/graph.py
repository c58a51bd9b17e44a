"""The nodes and links that have been found so far. Each is found when it is first asked for."""

import math
from typing import Any

from ecsworld.collision.kernels.casting import NOTHING, cast
from ecsworld.collision.kernels.layout import Space
from ecsworld.jit import routine, signed
from ecsworld.navigation.kernels.layout import (
    EMPTY,
    JUMP_HEIGHT,
    LEVEL_LINKS,
    LINKS,
    MAX_DROP,
    MAX_TROUBLE,
    NO_NODE,
    SPACING,
    STANDS,
    STEP_SLACK,
    STEP_X,
    STEP_Z,
    UNSEEN,
    Graph,
    Size,
)
from ecsworld.navigation.kernels.spots import (
    CELL_FLOOR,
    can_cross,
    find_spot,
    gather_obstacles,
    is_on_ladder,
    position_of,
    unpack_size,
)
from ecsworld.navigation.kernels.watching import watch
from ecsworld.physics.vectors import Triple, flat_length, raised, subtract

_WET_COST, _EDGE_COST, _JUMP_COST, _DROP_COST = 4.0, 1.3, 1.5, 0.7
"""The first two multiply a distance. The edge's keeps routes off walls and ledges where there is room."""
_TROUBLE_COST = 6.0
_DIRECTIONS = 6, 3, 7, 2, -1, 0, 5, 1, 4
"""By 3 * (z + 1) + x + 1."""


@routine
def _tile_at(graph: Graph, space: Space, size: int, x: int, y: int, z: int) -> int:
    slots, tiles, counts = graph.slots, graph.tiles, graph.counts
    slot = (x * 7919 + z * 104729 + y * 1299709 + size * 31 + (size >> 24)) & (len(slots) - 1)
    while slots[slot]:
        tile = tiles[slots[slot] - 1]
        if tile.x == x and tile.z == z and tile.y == y and tile.size == size:
            break
        slot = (slot + 1) & (len(slots) - 1)
    if not slots[slot]:
        if counts.tiles == len(tiles):
            counts.is_full = space.probe.missed = 1
            return -1
        tile = tiles[counts.tiles]
        tile.size, tile.x, tile.y, tile.z = size, x, y, z
        counts.tiles += 1
        slots[slot] = counts.tiles
    number = signed(slots[slot]) - 1
    if not tiles[number].watched:
        watch(graph, space, number)
    return number


@routine
def node_at(graph: Graph, space: Space, size: int, x: int, y: int, z: int, is_gathered: bool) -> int:
    """The node in a cell, or NO_NODE. is_gathered is whether the probe is ready for that cell."""
    tile, cell = _tile_at(graph, space, size, x >> 3, y >> 3, z >> 3), (y & 7) << 6 | (z & 7) << 3 | x & 7
    if tile < 0:
        return NO_NODE
    if graph.cells[tile, cell] == UNSEEN:
        if not is_gathered:
            gather_obstacles(graph, space, unpack_size(size), (x * SPACING, float(y), z * SPACING), 1.0, SPACING)
        climbs = is_on_ladder(space, unpack_size(size), x, y, z)
        stands, feet, floor, wet = find_spot(space, unpack_size(size), x, y, z, climbs)
        if stands and not graph.cell_nodes[tile, cell] and graph.counts.nodes == len(graph.nodes):
            graph.counts.is_full = space.probe.missed = 1
        if space.probe.missed:
            return NO_NODE
        if stands and not graph.cell_nodes[tile, cell]:
            graph.counts.nodes += 1
            graph.cell_nodes[tile, cell] = graph.counts.nodes
        graph.cells[tile, cell] = STANDS if stands else EMPTY
        if graph.cell_nodes[tile, cell]:
            node = graph.nodes[graph.cell_nodes[tile, cell] - 1]
            node.x, node.y, node.z = feet
            node.cell_x, node.cell_y, node.cell_z, node.tile = x, y, z, tile
            node.exists, node.on_prop, node.wet, node.trouble = stands, floor >= 0, wet, 0
            node.climbs, node.hangs = climbs, climbs and floor == NOTHING
            node.nudged = feet[0] != x * SPACING or feet[2] != z * SPACING
    return signed(graph.cell_nodes[tile, cell]) - 1 if graph.cells[tile, cell] == STANDS else NO_NODE


@routine
def link(graph: Graph, space: Space, number: int) -> bool:
    """Makes sure that a node and its links are up to date. Returns False on a miss."""
    return graph.nodes[number].is_linked or _find_links(graph, space, number)


@routine
def _find_links(graph: Graph, space: Space, number: int) -> bool:
    node, links, packed = graph.nodes[number], graph.links, graph.tiles[graph.nodes[number].tile].size
    size, x, z = unpack_size(packed), signed(node.cell_x), signed(node.cell_z)
    span = max(JUMP_HEIGHT if size.cautious else MAX_DROP, size.step + STEP_SLACK)
    gather_obstacles(graph, space, size, (x * SPACING, node.y - span - 1, z * SPACING), 2 * span + 2, 2 * SPACING)
    node_at(graph, space, packed, x, signed(node.cell_y), z, True)
    for slot in range(LINKS):
        links[number, slot] = NO_NODE
    leaps, level = LEVEL_LINKS, 0
    for up in range(-1, 2 if node.exists and node.climbs else -1, 2):
        found = node_at(graph, space, packed, x, signed(node.cell_y) + up, z, True)
        if found != NO_NODE and graph.nodes[found].climbs and can_cross(space, size, node, graph.nodes[found]):
            links[number, leaps], leaps = found, leaps + 1
    for way in range(LEVEL_LINKS * node.exists):
        reach = span if way < 4 else size.step + STEP_SLACK
        for y in range(math.floor(node.y - reach + CELL_FLOOR), math.floor(node.y + reach + CELL_FLOOR) + 1):
            found = node_at(graph, space, packed, x + STEP_X[way], y, z + STEP_Z[way], True)
            if found == NO_NODE:
                continue
            other = graph.nodes[found]
            is_level = abs(other.y - node.y) <= size.step + STEP_SLACK
            # Nothing drops onto a ladder or off it, which leaves a rung's few links for climbing.
            longest = JUMP_HEIGHT if node.hangs or other.hangs else span
            if not (is_level or (way < 4 and abs(other.y - node.y) <= longest)):
                continue
            is_joined = (other.is_linked and is_link(graph, found, number)) or can_cross(space, size, node, other)
            if is_joined and is_level and links[number, way] == NO_NODE:
                links[number, way], level = found, level + (not (other.nudged or other.hangs))
            elif is_joined and leaps < LINKS:
                links[number, leaps], leaps = found, leaps + 1
    node.is_open = level == LEVEL_LINKS and not (node.trouble or node.nudged or node.hangs)
    node.is_linked = not space.probe.missed
    space.probe.work += LINKS
    return bool(node.is_linked)


@routine
def is_link(graph: Graph, number: int, other: int) -> bool:
    found = False
    for slot in range(LINKS):
        found |= graph.links[number, slot] == other
    return found


@routine
def cost_of(size: Size, start: Any, end: Any) -> float:
    """Of going along a link; infinite if it can be taken only the other way. end must be linked."""
    rise, x, z = end.y - start.y, end.x - start.x, end.z - start.z
    cost = math.sqrt(x * x + z * z) * (_WET_COST if end.wet else 1.0 if end.is_open else _EDGE_COST)
    cost += _TROUBLE_COST * end.trouble if end.trouble < MAX_TROUBLE else math.inf
    if rise > size.step + STEP_SLACK:
        # Only blocks are hopped onto by the cautious, so that a fence keeps them in.
        return cost + _JUMP_COST if rise <= JUMP_HEIGHT and not (size.cautious and end.on_prop) else math.inf
    return cost + _DROP_COST if -rise > size.step + STEP_SLACK else cost


@routine
def is_open_line(graph: Graph, space: Space, start: int, end: int) -> bool:
    """Whether a straight walk between two nodes has room on every side all the way."""
    nodes, number = graph.nodes, start
    x, z = nodes[end].cell_x - nodes[start].cell_x, nodes[end].cell_z - nodes[start].cell_z
    steps, last_x, last_z = max(abs(x), abs(z)), 0, 0
    for step in range(1, steps + 1):
        node = nodes[number]
        if not link(graph, space, number) or (step > 1 and (not node.is_open or node.wet > nodes[start].wet)):
            return False
        next_x, next_z = math.floor(x * step / steps + 0.5), math.floor(z * step / steps + 0.5)
        number = graph.links[number, _DIRECTIONS[3 * (next_z - last_z + 1) + next_x - last_x + 1]]
        if number == NO_NODE:
            return False
        last_x, last_z = next_x, next_z
    return number == end


@routine
def locate(graph: Graph, space: Space, packed: int, feet: Triple, tolerance: float) -> int:
    """The nearest node that a body can walk straight to, and that is within tolerance of its height; or NO_NODE."""
    size, x, z = unpack_size(packed), math.floor(feet[0] / SPACING + 0.5), math.floor(feet[2] / SPACING + 0.5)
    low, high = math.floor(feet[1] - tolerance + CELL_FLOOR), math.floor(feet[1] + tolerance + CELL_FLOOR)
    best, nearest = NO_NODE, math.inf
    for ring in range(3):
        for column in range((2 * ring + 1) * (2 * ring + 1)):
            dx, dz = column % (2 * ring + 1) - ring, column // (2 * ring + 1) - ring
            for y in range(low, high + 1 if max(abs(dx), abs(dz)) == ring else low):
                number = node_at(graph, space, packed, x + dx, y, z + dz, False)
                if number == NO_NODE:
                    continue
                offset = subtract(position_of(graph.nodes[number]), feet)
                distance = flat_length(offset) + abs(offset[1]) / 2
                if (
                    abs(offset[1]) <= tolerance
                    and distance < nearest
                    and _is_in_reach(graph, space, size, feet, offset)
                ):
                    best, nearest = number, distance
        if nearest < (ring + 0.75) * SPACING:
            break
    return best


@routine
def _is_in_reach(graph: Graph, space: Space, size: Size, feet: Triple, offset: Triple) -> bool:
    """A node beyond a wall, however thin, is a whole width away."""
    if flat_length(offset) < 0.9 * size.width - 0.05:
        return True
    thin = Size(size.width / 2, size.height / 2, size.step, size.cautious)
    gather_obstacles(graph, space, thin, feet, 2.0, 3 * SPACING)
    return cast(space, raised(feet, max(offset[1], 0.0) + 0.05), (offset[0], 0.0, offset[2]))[1].row == NOTHING
