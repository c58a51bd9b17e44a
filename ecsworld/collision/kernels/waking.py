"""Finds the bodies that need a step. The others are asleep: a step would leave them as they are."""

from ecsworld.collision.kernels.crowd import GHOSTS, Crowd
from ecsworld.collision.kernels.neighbours import place
from ecsworld.jit import kernel, unsigned
from ecsworld.jit_pointers import by_reference
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.physics.spatial_hash import ALL_LAYERS, NO_LIMIT, find_boxes
from ecsworld.physics.vectors import length, read, subtract, write

_FAR_TELEPORT = 2.0


@kernel
def find_awake(
    arrays: Crowd, positions: Array, written: tuple[Array, ...], regions: Array, for_ghosts: Array, awake: Array
) -> tuple[int, int]:
    """Wakes the bodies that were moved, whose fields were written, or that touch one of the regions.

    Lists all that are awake, and returns how many, and a body that lies outside the world, or -1. written holds the
    change flags of Body, and is cleared. A region that is for_ghosts wakes no prop.
    """
    crowd = by_reference(arrays)
    asleep, feet, transform_rows, end = crowd.asleep, crowd.feet, crowd.transform_rows, len(awake)
    for n in range(len(regions)):
        low, high = read(regions, n), (regions[n, 3], regions[n, 4], regions[n, 5])
        layers = 1 << GHOSTS if for_ghosts[n] else ALL_LAYERS
        for hit in range(find_boxes(crowd.grid, low, high, layers, NO_LIMIT, crowd.found)):
            asleep[crowd.found[hit]] = False
    for flags in written:
        for row in range(unsigned(end)):
            asleep[row] &= flags[row] == 0
            flags[row] = 0
    count, outside = 0, -1
    for row in range(end):
        if transform_rows[unsigned(row)] < 0:
            continue
        at, here = unsigned(transform_rows[unsigned(row)]), unsigned(row)
        position = positions[at, 0], positions[at, 1], positions[at, 2]
        if (position[0] != feet[here, 0]) | (position[1] != feet[here, 1]) | (position[2] != feet[here, 2]):
            if max(abs(position[0]), max(abs(position[1]), abs(position[2]))) > WORLD_LIMIT:
                outside = row
                continue
            state = crowd.states[row]
            state.lowest, state.on_prop, crowd.rides[row] = position[1], False, -1
            if not length(subtract(position, read(feet, row))) <= _FAR_TELEPORT:
                state.around_key, state.stuck = 0, 0
            write(crowd.trails[row], 0, position)
            write(crowd.trails[row], 1, position)
            place(crowd, row, position, position)
            asleep[here] = False
        if not asleep[here]:
            awake[count] = row
            count += 1
    return count, outside
