"""Sweeps the probe's body against blocks and props together."""

import math
from typing import NamedTuple

import numpy as np

from ecsworld.collision.kernels.blocks import NO_HIT, sweep_blocks, swept_box
from ecsworld.collision.kernels.layout import (
    DEFORMED,
    MAX_IGNORED,
    MISSED_SHAPE,
    NOT_SOLID,
    UNRESOLVED,
    Space,
    note_miss,
)
from ecsworld.jit import routine
from ecsworld.jit_pointers import rows_at
from ecsworld.physics.hidden_parts import is_hidden
from ecsworld.physics.spatial_hash import NO_LIMIT, find_boxes, touches
from ecsworld.physics.tracing import OVERLAP, SWEEP, trace_tree
from ecsworld.physics.triangles import SLOP
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, is_zero, raised

WALKABLE = math.cos(math.radians(50.1))
"""The least y of the normal of a slope that can be stood on."""
NOTHING, A_BLOCK = -2, -1
MIN_SIZE = 0.01
"""A thinner body would slip through the seams between blocks."""
_FULL_MOTION = math.nextafter(1.0, 2.0)
_TREE_WORK = 6


class Hit(NamedTuple):
    row: int
    """In the PrimitiveTable, or NOTHING or A_BLOCK."""
    fraction: float
    """Of the motion; for an overlap, minus the depth."""
    normal: Triple
    back_face: bool


@routine
def no_hit() -> Hit:
    return Hit(NOTHING, _FULL_MOTION, ZERO, False)


@routine
def begin_probe(space: Space, width: float, height: float, layers: int) -> None:
    """Sets the body that the next queries are for. layers is a bit mask of the props that it meets."""
    probe = space.probe
    probe.width, probe.height, probe.layers = max(width, MIN_SIZE), max(height, MIN_SIZE), layers
    probe.near, probe.ignored, probe.missed = 0, 0, 0


@routine
def ignore(space: Space, transform: int) -> None:
    if space.probe.ignored < MAX_IGNORED:
        space.ignored[space.probe.ignored] = transform
        space.probe.ignored += 1


@routine
def is_ignored(space: Space, row: int) -> bool:
    transform = space.transform_rows[row]
    while transform >= 0:
        for n in range(space.probe.ignored):
            if space.ignored[n] == transform:
                return True
        transform = space.parents[transform]
    return bool(space.transform_rows[row] < 0)


@routine
def gather(space: Space, feet: Triple, motion: Triple, margin: float) -> int:
    """Lists the props within margin of a motion, which are all that the next queries meet. Returns how many."""
    probe, near, count = space.probe, space.near, 0
    low, high = swept_box(raised(feet, -margin), motion, probe.width + 2 * margin, probe.height + 2 * margin)
    for n in range(find_boxes(space.grid, low, high, probe.layers, NO_LIMIT, near)):
        if space.shapes[near[n]].kind != NOT_SOLID and not is_ignored(space, near[n]):
            near[count] = near[n]
            count += 1
    probe.near = count
    return count


@routine
def trace_rows(
    space: Space, first: int, end: int, mode: int, feet: Triple, motion: Triple, width: float, height: float
) -> Hit:
    """The first contact with a range of the gathered props. mode is one of physics/tracing.py's."""
    best = no_hit()
    # As in trace_tree, what the body only touches is not met.
    inset = SLOP / 4 if mode >= SWEEP else -1e-7
    low, high = swept_box(raised(feet, inset), motion, width - 2 * inset, height - 2 * inset)
    for n in range(first, end):
        row = space.near[n]
        if not touches(space.grid.boxes, row, low, high) or not _place_shape(space, row):
            continue
        shape = space.shapes[row]
        space.probe.work += _TREE_WORK
        triangle, fraction, normal, back_face = trace_tree(
            rows_at(shape.boxes, 6, np.float32), rows_at(shape.links, 2, np.int32),
            rows_at(shape.points, 3, np.float32), rows_at(shape.triangles, 3, np.int32), shape.root, space.matrix,
            space.stack, mode, raised(feet, height / 2), motion, width / 2, height / 2, best.fraction,
        )  # fmt: skip
        if triangle >= 0:
            best = Hit(row, fraction, normal, back_face)
    return best


@routine
def _place_shape(space: Space, row: int) -> bool:
    """Sets space.matrix for a row's triangles, and returns whether they are solid."""
    shape, matrix, basis = space.shapes[row], space.matrix, space.bases[row]
    if shape.kind == UNRESOLVED or (shape.kind == DEFORMED and shape.stamp != space.stamps[row]):
        note_miss(space, MISSED_SHAPE, row, 0)
        return False
    scale, shift, sizes = shape.scale, shape.shift, shape.sizes
    for i in range(3):
        matrix[i, 3] = space.origins[row, i]
        for j in range(3):
            matrix[i, j] = basis[i, j] * scale[j]
            matrix[i, 3] += basis[i, j] * shift[j]
    return not is_hidden(basis, space.offsets[row], space.local_boxes[row], sizes[0], sizes[1], sizes[2])


@routine
def cast_box(space: Space, feet: Triple, motion: Triple, width: float, height: float) -> tuple[Triple, Hit]:
    """Where a straight motion ends, and what stops it. What the body already overlaps is ignored."""
    if is_zero(motion):
        return feet, no_hit()
    hit = trace_rows(space, 0, space.probe.near, SWEEP, feet, motion, width, height)
    fraction, normal = sweep_blocks(space, feet, motion, width, height)
    # A floor that lies flush with the ground is the one stood on, so that it carries the body.
    if fraction != NO_HIT and (hit.row == NOTHING or fraction < hit.fraction - 1e-9):
        hit = Hit(A_BLOCK, fraction, normal, False)
    return add_scaled(feet, motion, 1.0 if hit.row == NOTHING else hit.fraction), hit


@routine
def cast(space: Space, feet: Triple, motion: Triple) -> tuple[Triple, Hit]:
    return cast_box(space, feet, motion, space.probe.width, space.probe.height)


@routine
def overlap(space: Space, first: int, end: int, feet: Triple) -> Hit:
    """The deepest overlap with a range of the gathered props. Its normal points out."""
    return trace_rows(space, first, end, OVERLAP, feet, ZERO, space.probe.width, space.probe.height)
