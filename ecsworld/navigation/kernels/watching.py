"""Forgets the tiles of the graph where blocks or props have changed, and tells the agents that relied on them."""

import math

from ecsworld.collision.kernels.layout import NOT_SOLID, Space
from ecsworld.jit import kernel, routine
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import Array
from ecsworld.navigation.kernels.layout import MAX_DROP, SPACING, TILE, UNSEEN, Agents, Graph, Searches
from ecsworld.navigation.kernels.spots import OBSTACLES, is_obstacle, unpack_size
from ecsworld.physics.spatial_hash import NO_LIMIT, find_boxes, update_entry
from ecsworld.physics.vectors import read

UNUSED_STEPS = 1800
"""A tile that nothing has looked at for this long is no longer watched."""


@kernel
def forget_changes(
    arrays: Graph, world: Space, walkers: Agents, running: Searches, regions: Array, first: int, stride: int
) -> None:
    """regions are where blocks have changed. Props are looked at for every stride-th tile from first."""
    graph, space, agents, searches = (
        by_reference(arrays),
        by_reference(world),
        by_reference(walkers),
        by_reference(running),
    )
    for n in range(len(regions)):
        high = regions[n, 3], regions[n, 4], regions[n, 5]
        for hit in range(find_boxes(graph.grid, read(regions, n), high, 1, NO_LIMIT, graph.found)):
            _mark_stale(graph, agents, searches, graph.found[hit])
            forget(graph, graph.found[hit])
    for number in range(first, graph.counts.tiles, stride):
        tile = graph.tiles[number]
        if tile.watched and graph.counts.step - tile.used > UNUSED_STEPS:
            forget(graph, number)
        elif tile.watched and (
            0 < tile.expires <= graph.counts.step or _signature(graph, space, number) != tile.signature
        ):
            _mark_stale(graph, agents, searches, number)
            forget(graph, number)


@routine
def watch(graph: Graph, space: Space, number: int) -> None:
    tile, boxes = graph.tiles[number], graph.grid.boxes
    size = unpack_size(tile.size)
    # A link reaches the next column, which may be nudged, and goes up or down to it.
    side, drop = size.width / 2 + 2 * SPACING, max(MAX_DROP, size.step) + 1
    boxes[number, 0], boxes[number, 3] = tile.x * TILE * SPACING - side, (tile.x * TILE + TILE - 1) * SPACING + side
    boxes[number, 2], boxes[number, 5] = tile.z * TILE * SPACING - side, (tile.z * TILE + TILE - 1) * SPACING + side
    boxes[number, 1], boxes[number, 4] = tile.y * TILE - drop, (tile.y + 1) * TILE + drop + size.height
    update_entry(graph.grid, number)
    tile.expires = 0
    tile.watched, tile.used, tile.signature = True, graph.counts.step, _signature(graph, space, number)


@routine
def forget(graph: Graph, number: int) -> None:
    for cell in range(TILE * TILE * TILE):
        graph.cells[number, cell] = UNSEEN
        if graph.cell_nodes[number, cell]:
            graph.nodes[graph.cell_nodes[number, cell] - 1].is_linked = False
    graph.tiles[number].watched, graph.grid.boxes[number, 0] = False, math.nan
    update_entry(graph.grid, number)


@routine
def _signature(graph: Graph, space: Space, number: int) -> int:
    """It changes when any obstacle around a tile does. A creature counts only by where it stands."""
    boxes, total = graph.grid.boxes, 0
    high = boxes[number, 3], boxes[number, 4], boxes[number, 5]
    for n in range(find_boxes(space.grid, read(boxes, number), high, OBSTACLES, NO_LIMIT, graph.found_props)):
        row = graph.found_props[n]
        shape, state = space.shapes[row], space.stamps[row]
        if shape.kind == NOT_SOLID or space.transform_rows[row] < 0 or not is_obstacle(graph, space, row):
            continue
        if shape.owner:
            x, y, z = read(graph.crowd.feet, shape.body)
            state = math.floor(16 * x) + 4099 * math.floor(16 * z) + 65537 * math.floor(16 * y)
        total += ((row + 1) * 2654435761 ^ state) * (2 * row + 40503)
    return total


@routine
def _mark_stale(graph: Graph, agents: Agents, searches: Searches, number: int) -> None:
    boxes = graph.grid.boxes
    for row in range(len(agents.agents)):
        if _is_over(agents.areas, row, boxes, number):
            agents.agents[row].is_stale = True
    for row in range(len(searches.searches)):
        searches.searches[row].is_stale |= _is_over(searches.areas, row, boxes, number)


@routine
def _is_over(areas: Array, row: int, boxes: Array, number: int) -> bool:
    across = (areas[row, 0] <= boxes[number, 3]) & (boxes[number, 0] <= areas[row, 2])
    return bool(across & (areas[row, 1] <= boxes[number, 5]) & (boxes[number, 2] <= areas[row, 3]))
