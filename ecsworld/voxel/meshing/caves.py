"""Finds where caves cross the edge of the view, so that they can be capped with darkness and not show sky.

A cave is what lies between two opaque blocks, one above the other, and gets next to no sky light.
"""

import math

from ecsworld.jit import Scratch, kernel, routine, signed
from ecsworld.maths import Array
from ecsworld.voxel.layout import ALL_FACES, CAVE_LIGHT, DOWN, HEIGHT, SIZE, UP
from ecsworld.voxel.meshing.light import PLANE, SPAN
from ecsworld.voxel.visibility.culling import GRID

LOW, HIGH, OPEN_LOW, OPEN_HIGH = range(4)
"""A pillar's span of nothing but rock or cave, and the part from its first open cell to its last. Tops are excluded."""
SPANS = 2
"""Kept for a pillar: the lowest, and one above it, such as a tunnel built over the ground."""
SPANS_SHAPE = (SIZE * SIZE, SPANS, 4)
_FLOOR_OR_ROOF = 1 << DOWN | 1 << UP
_OVERLAP = 0.5
"""Blocks that a cap reaches into the floor and the roof."""


@routine
def find_spans(work: Scratch, height: int) -> None:
    """Fills work.spans for the middle chunk, from what light_chunk left in work. There is only air from height up."""
    for place in range(SIZE * SIZE):
        spans, bottom = work.spans[place], PLANE + ((place >> 4) + SIZE) * SPAN + (place & 15) + SIZE
        for span in range(SPANS):
            _put(spans, span, 0, 0, 0, 0)
        y = span = 0
        while y < height:
            low, y = y, y + 1
            if not work.light_flags[bottom + low * PLANE] & _FLOOR_OR_ROOF:
                continue
            high, first_open, last_open, open_high = y, HEIGHT, 0, 0
            while y < height and work.sky[bottom + y * PLANE] <= CAVE_LIGHT:
                light_flags = work.light_flags[bottom + y * PLANE]
                if light_flags & ALL_FACES != ALL_FACES:
                    first_open, last_open = min(first_open, y), y + 1
                y += 1
                if light_flags & _FLOOR_OR_ROOF:
                    high, open_high = y, last_open
            if open_high or not spans[span, OPEN_HIGH]:
                _put(spans, span, low, high, min(first_open, open_high), open_high)
            span = SPANS - 1


@routine
def _put(spans: Array, span: int, low: int, high: int, open_low: int, open_high: int) -> None:
    spans[span, LOW], spans[span, HIGH] = low, min(high, HEIGHT - 1)
    spans[span, OPEN_LOW], spans[span, OPEN_HIGH] = open_low, min(open_high, HEIGHT - 1)


def spoke_count(outer: float) -> int:
    """One for each block around the edge."""
    return math.ceil(math.tau * outer)


@kernel
def find_caps(rows: Array, spans: Array, eye: Array, inner: float, outer: float, spokes: int, caps: Array) -> int:
    """Lists the lines of sight that are in a cave where the world begins to fade, and underground where it ends.

    rows gives each chunk's row of spans, plus one. A cap is a piece of the inner circle: its x and z, and its lowest
    and highest y, all from the eye. Returns how many there are.
    """
    count, shrink = 0, inner / outer
    x, z, cos, sin = 1.0, 0.0, math.cos(math.tau / spokes), math.sin(math.tau / spokes)
    for _ in range(spokes):
        near_row, near = _pillar(rows, eye[0] + x * inner, eye[2] + z * inner)
        far_row, far = _pillar(rows, eye[0] + x * outer, eye[2] + z * outer)
        for pair in range(SPANS * SPANS if near_row >= 0 and far_row >= 0 else 0):
            cave, ground = spans[near_row, near, pair // SPANS], spans[far_row, far, pair % SPANS]
            low = max(cave[OPEN_LOW] - _OVERLAP - eye[1], (ground[LOW] - eye[1]) * shrink if ground[LOW] else -1e9)
            high = min(cave[OPEN_HIGH] + _OVERLAP - eye[1], (ground[HIGH] - eye[1]) * shrink)
            if cave[OPEN_HIGH] and ground[HIGH] and low < high:
                caps[count, 0], caps[count, 1], caps[count, 2], caps[count, 3] = x * inner, z * inner, low, high
                count += 1
        x, z = x * cos - z * sin, x * sin + z * cos
    return count


@routine
def _pillar(rows: Array, x: float, z: float) -> tuple[int, int]:
    """Its chunk's row, or -1, and its place in that chunk."""
    cell_x, cell_z = math.floor(x), math.floor(z)
    return signed(rows[cell_x >> 4 & GRID - 1, cell_z >> 4 & GRID - 1]) - 1, (cell_z & 15) << 4 | cell_x & 15
