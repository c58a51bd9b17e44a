"""The arrays that the kernel which steps bodies works on."""

from typing import Any, NamedTuple

import numpy as np

from ecsworld.collision.kernels.crowd import BodyColumns, Crowd
from ecsworld.maths import Array

UNASKED, ASKED, FALLS, WAITS = range(4)
"""Whether a falling body may be above a prop that is loading. The kernel asks, and Python answers."""
FOOTFALL, SPLASH = range(2)

STEP = np.dtype(
    [
        *((name, np.float64) for name in ("step_height", "stepped", "push_x", "push_z")),
        *((name, np.int64) for name in ("ground", "wall", "sounds", "pushes")),
        *((name, np.bool_) for name in ("on_ground", "against_wall", "holds_edge", "is_steady")),
    ],
    align=True,
)
"""One body's step, until it is known to have missed nothing. ground and wall are rows of the PrimitiveTable,
or less than 0. push is the velocity that the wall took. sounds and pushes count what all the steps have listed.
"""


class Stepping(NamedTuple):
    crowd: Crowd
    body: BodyColumns
    positions: Array
    position_flags: Array
    waits: Array
    cameras: Array
    """The rows of the Transforms that follow a player's eye. What they hold is not in a player's way."""
    props_loading: bool
    step: Any
    draft: Array
    """One STATE, which the step works on."""
    sounds: Array
    pushes: Array
