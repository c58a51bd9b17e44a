"""The arrays through which kernels see blocks and props.

Chunks and shapes are filled in on demand. A kernel that meets one that is not there notes a miss, carries on as if it
were empty, and throws its result away. Python then fills it in, and calls the kernel again.
"""

from typing import Any, NamedTuple

import numpy as np

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.physics.spatial_hash import SpatialHash

STATIC, OF_BODY, OF_AGENT = range(3)
"""The layers of the props' grid: by whether a prop or an ancestor has a Body, and whether that has a NavAgent too."""

FREE, UNKNOWN, UNLOADED, LOADED = range(4)
CHUNK = np.dtype([(name, np.int64) for name in ("state", "x", "z", "table", "pages")])
"""A slot of an open hash table. table and pages are the addresses of a ChunkColumn's arrays."""

BLOCK = np.dtype(
    [
        *((name, np.int32) for name in ("first", "end", "liquid", "level")),
        *((name, np.bool_) for name in ("burns", "is_tall", "climbable", "is_open_hatch")),
    ],
    align=True,
)
"""A block state's range of boxes. For a liquid, a number for its type, and its height in sixteenths.

is_tall is whether a box reaches into the cell above.
"""

UNRESOLVED, NOT_SOLID, RIGID, DEFORMED = range(4)
FOREST_ARRAYS = "boxes", "links", "points", "triangles"
"""A shape has the addresses of these arrays of its BvhForest."""
SHAPE = np.dtype(
    [
        ("kind", np.int64),
        ("stamp", np.int64),  # A deformed shape holds only while its row has this stamp.
        ("root", np.int64),
        *((name, np.int64) for name in FOREST_ARRAYS),
        ("scale", np.float64, 3),  # With shift, from the forest's space to the row's.
        ("shift", np.float64, 3),
        ("sizes", np.float64, 3),
        ("is_light", np.int64),  # Whether it is a rigid body that a walker kicks along, and does not step onto.
        ("prop", np.int64),
        ("owner", np.int64),  # The entity whose Body moves it, or 0.
        ("body", np.int64),  # That Body's row.
    ]
)

MISSED_CHUNK, MISSED_SHAPE = range(2)
MAX_MISSES, MAX_IGNORED = 1024, 64
PROBE = np.dtype(
    [
        *((name, np.float64) for name in ("width", "height")),
        *((name, np.int64) for name in ("layers", "near", "ignored", "misses", "missed", "work")),
    ]
)
"""The body that queries are for. near, ignored and misses are the lengths of those lists.

missed is set by each miss, and the caller clears it. work counts the tests, for a budget that repeats exactly.
"""


class Space(NamedTuple):
    chunks: Array
    blocks: Array
    """By id. The last stands for a block that is not loaded."""
    block_boxes: Array
    has_blocks: bool
    grid: SpatialHash
    # Columns of the PrimitiveTable, and of the Transforms.
    bases: Array
    origins: Array
    offsets: Array
    local_boxes: Array
    transform_rows: Array
    stamps: Array
    parents: Array
    shapes: Array
    # Working memory.
    probe: Any
    near: Array
    """The rows that queries test."""
    ignored: Array
    """The rows of Transforms whose props, and whose descendants' props, are passed through."""
    misses: Array
    matrix: Array
    stack: Array


@routine
def note_miss(space: Space, kind: int, a: int, b: int) -> None:
    probe, misses = space.probe, space.misses
    probe.missed = 1
    for n in range(max(probe.misses - 16, 0), probe.misses):
        if misses[n, 0] == kind and misses[n, 1] == a and misses[n, 2] == b:
            return
    if probe.misses < MAX_MISSES:
        misses[probe.misses, 0], misses[probe.misses, 1], misses[probe.misses, 2] = kind, a, b
        probe.misses += 1
