"""The arrays that navigation's kernels work on."""

from typing import Any, NamedTuple

import numpy as np

from ecsworld.collision.kernels.crowd import BodyColumns, Crowd
from ecsworld.maths import Array
from ecsworld.physics.spatial_hash import SpatialHash

SPACING = 0.5
"""Between columns of the lattice, so that it has the middles of blocks and their edges. A cell is one block high."""
TILE = 8
"""Cells along each side of a tile."""
NO_NODE = -1
STEP_X, STEP_Z = (1, 0, -1, 0, 1, -1, -1, 1), (0, 1, 0, -1, 1, 1, -1, -1)
LEVEL_LINKS, LINKS = 8, 14
"""A node's first links are those that are walked, one for each direction. The rest are climbs, jumps and drops."""

MAX_TROUBLE = 3
JUMP_HEIGHT, MAX_DROP = 1.2, 3.05
STEP_SLACK = 0.1
"""Two stairs may lie between one column and the next."""


class Size(NamedTuple):
    """What kind of walker a part of the graph is for."""

    width: float
    height: float
    step: float
    cautious: bool


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


NODE = np.dtype(
    [
        *_fields(np.float64, "x y z"),
        *_fields(np.int32, "cell_x cell_y cell_z tile"),
        ("trouble", np.int8),  # How often an agent has failed to get to it.
        # nudged: it lies off its column, to fit beside something. is_open: it has eight level links, none nudged.
        *_fields(np.bool_, "exists is_linked is_open nudged on_prop wet"),
        # climbs: it is in the middle of a ladder's cell. hangs: and there is no floor.
        *_fields(np.bool_, "climbs hangs"),
    ],
    align=True,
)
TILE_STATE = np.dtype([*_fields(np.int64, "size x y z signature used expires"), ("watched", np.bool_)], align=True)
"""size is a packed Size. signature is a hash of the props around it, and used the step that last looked at it.

If expires is not 0, it is forgotten at that step, and its nodes' trouble with it.
"""
UNSEEN, EMPTY, STANDS = range(3)
GRAPH_COUNTS = np.dtype(_fields(np.int64, "nodes tiles is_full step"))


class Graph(NamedTuple):
    counts: Any
    nodes: Array
    links: Array
    tiles: Array
    slots: Array
    """An open hash table of tiles, each plus one."""
    cells: Array
    """By tile and cell: UNSEEN, EMPTY or STANDS."""
    cell_nodes: Array
    """Likewise, its node plus one. A cell keeps its node, so that routes and links to it stay meaningful."""
    grid: SpatialHash
    """The region that each watched tile depends on."""
    found: Array
    found_props: Array
    crowd: Crowd
    body: BodyColumns


IDLE, MOVING, ARRIVED, BLOCKED = range(4)
NO_TARGET, A_POINT, NOWHERE = -1, -2, -3
"""An agent's target is one of these, or the row of a Transform."""

AGENT = np.dtype(
    [
        # Python sets these.
        *_fields(np.int64, "body target target_body"),
        *_fields(np.float64, "speed stop target_radius"),
        *_fields(np.bool_, "cautious"),
        # Where it is.
        *_fields(np.int64, "state size node"),
        # soaked: a cautious one that must swim. sees: it is near its goal with nothing between.
        *_fields(np.bool_, "soaked was_near sees settled on_ladder"),
        # Its route. search is the number of the one that it waits for, or 0; start is its node then.
        *_fields(np.int64, "search start planned length"),
        *_fields(np.bool_, "has_plan is_whole is_stale"),
        # Following. passed and ahead index the route, and aim is a node. chosen_at is its node when that was chosen.
        *_fields(np.int64, "passed ahead aim chosen_at"),
        *_fields(np.bool_, "leaps is_lost"),
        # Others set these. pressed: one behind it wants to get nearer to their goal.
        *_fields(np.bool_, "touched pressed"),
        # queues: one that has arrived is in its way. crowded: it has given up getting past those.
        *_fields(np.bool_, "queues crowded"),
        # Counts of steps.
        *_fields(np.int64, "stalled held careful squeezing lingered queued strikes"),
        *_fields(np.float64, "remaining pace anchor_x anchor_y anchor_z"),
    ],
    align=True,
)


class Agents(NamedTuple):
    agents: Array
    points: Array
    """Where each one's target is."""
    seen_points: Array
    goals: Array
    """That point, put on the ground."""
    planned_goals: Array
    located_at: Array
    areas: Array
    """The low x and z, and the high, of what its last search looked at."""
    routes: Array
    route_costs: Array
    """What is left to go from each node of a route."""


SEARCH = np.dtype(
    [
        # flood is the number of the walk outwards from a member, which finds those that are shut in.
        *_fields(np.int64, "number members expanded limit heap flood flood_first flood_head flood_tail next_member"),
        *_fields(np.float64, "west north east south"),
        *_fields(np.bool_, "is_stale"),
    ],
    align=True,
)
MARK = np.dtype([*_fields(np.int32, "search closed next waiting flood"), ("cost", np.float32)])
"""What one search knows of a node. It holds only while `search` is that one's number."""
SEARCH_COUNTS = np.dtype(_fields(np.int64, "numbers lane cursor scanned"))


class Searches(NamedTuple):
    """A few run side by side, so that a long one holds up no other. The arrays have a row for each."""

    counts: Any
    searches: Array
    goals: Array
    areas: Array
    marks: Array
    heap_keys: Array
    heap_nodes: Array
    flood_queue: Array


class AgentPoses(NamedTuple):
    """Columns of the Transforms, and the change flags that steering sets."""

    positions: Array
    origins: Array
    dirty: Array
    rotations: Array
    rotation_flags: Array
    velocity_flags: Array
