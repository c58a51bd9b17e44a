"""The arrays that hold where bodies are and what they last did. Each has a row for each Body."""

from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.physics.spatial_hash import SpatialHash

GRID_SCALE = 4.0
"""It makes the smallest cells of the bodies' grid one block wide."""
GHOSTS, PROPS, CROWD = range(3)
"""The layers of that grid. A ghost has no prop. The crowd, which agents avoid, is players, agents and solid props."""

STATE = np.dtype(
    [
        ("lowest", np.float64),  # How low it may fall while a prop near it is loading.
        ("around", np.float64, 6),  # The sum of the bounds that held its middle at the last step.
        ("around_key", np.int64),  # A hash of whose those were.
        ("stuck", np.int64),  # Steps until it next looks for a way out of a prop.
        ("spreading", np.int64),  # Steps for which it still moves off the others on its spot.
        ("ride_prop", np.int64),  # Whose part carries it.
        ("fall", np.float64),  # Its downward speed at the last step.
        ("travelled", np.float64),  # Since its last footfall.
        *((name, np.bool_) for name in ("on_prop", "has_stepped")),
        ("holds_edge", np.bool_),  # An agent's steering sets this.
        # Python sets these.
        *((name, np.bool_) for name in ("is_player", "is_agent", "is_prop", "is_solid", "noclip")),
    ],
    align=True,
)

SOUND = np.dtype([("body", np.int64), ("kind", np.int64), ("force", np.float64)])
PUSH = np.dtype([("body", np.int64), ("wall", np.int64), ("x", np.float64), ("z", np.float64)])


class BodyColumns(NamedTuple):
    """The fields of Body, in their order."""

    width: Array
    height: Array
    velocity: Array
    gravity: Array
    step_height: Array
    floats: Array
    holds_edge: Array
    on_ground: Array
    against_wall: Array
    in_liquid: Array
    moved: Array
    stepped: Array


class Crowd(NamedTuple):
    """Where the bodies are."""

    grid: SpatialHash
    """A body's box covers the whole of its last step."""
    transform_rows: Array
    """-1 for a free row, and for a body with no Transform."""
    feet: Array
    """Its position after the last step. Any other position means that it was teleported."""
    trails: Array
    """Where it was a step before that, and where the last step left it. A platform may have carried it on since."""
    width: Array
    height: Array
    asleep: Array
    grounds: Array
    """The row of the prop that it stands on, or less than 0."""
    rides: Array
    """The row of the part that carries it, or -1."""
    states: Array
    found: Array
