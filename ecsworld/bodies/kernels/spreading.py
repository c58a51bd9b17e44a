"""Moves apart solid bodies that are on one spot."""

from ecsworld.collision.kernels.crowd import Crowd
from ecsworld.collision.kernels.neighbours import find_neighbours, way_apart
from ecsworld.jit import routine
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, flat_length, scaled

_ONE_SPOT = 1 / 6
"""Of their width: bodies whose middles are nearer than this are on one spot."""
_GAP, _STEPS = 0.03, 10
"""Two that overlap make for this gap from all their neighbours, for this many steps. That passes the push outwards."""
_SPREAD_SPEED = 4.0


@routine
def spread(crowd: Crowd, row: int, steps_left: int, dt: float) -> tuple[Triple, int]:
    """The velocity that takes a solid body off the others on its spot, and for how many more steps it spreads."""
    push, was_spreading, steps_left = ZERO, steps_left > 0, max(steps_left - 1, 0)
    for n in range(find_neighbours(crowd, row, _GAP)):
        other = crowd.found[n]
        state, width = crowd.states[other], (crowd.width[row] + crowd.width[other]) / 2
        way, distance = way_apart(crowd, row, other)
        if state.is_player or state.is_agent or not (was_spreading or distance < _ONE_SPOT * width):
            continue
        # To the side of the other's box, which is further on a diagonal.
        slant = max(abs(way[0]), abs(way[2]))
        push = add_scaled(push, way, max((width + _GAP) / slant - distance, 0.0) / 2 / dt)
        if distance * slant < width:
            steps_left, state.spreading, crowd.asleep[other] = _STEPS, _STEPS, False
    return scaled(push, _SPREAD_SPEED / max(flat_length(push), _SPREAD_SPEED)), steps_left
