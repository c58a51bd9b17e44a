"""Moves apart solid bodies that are on one spot."""

from ecsworld.collision.kernels.crowd import Crowd
from ecsworld.collision.kernels.neighbours import find_neighbours, way_apart
from ecsworld.jit import routine
from ecsworld.physics.vectors import ZERO, Triple, add_scaled, flat_length, scaled

_ONE_SPOT = 1 / 6
"""Of their width: bodies whose middles are nearer than this are on one spot."""
_SHARE, _MARGIN = 0.6, 0.002
"""It leaves some of an overlap for the other, which so wakes and passes the push on."""
_SPREAD_SPEED = 4.0


@routine
def spread(crowd: Crowd, row: int, was_spreading: bool, dt: float) -> tuple[Triple, bool]:
    """The velocity that takes a solid body off the others on its spot, and whether it is still among them."""
    push, is_spreading = ZERO, False
    for n in range(find_neighbours(crowd, row, 0.0)):
        other = crowd.found[n]
        state, width = crowd.states[other], (crowd.width[row] + crowd.width[other]) / 2
        if state.is_player or state.is_agent:
            continue
        way, distance = way_apart(crowd, row, other)
        # To the side of the other's box, which is further on a diagonal.
        depth = width / max(abs(way[0]), abs(way[2])) - distance
        if depth > 1e-3 and (was_spreading or state.spreading or distance < _ONE_SPOT * width):
            push, is_spreading = add_scaled(push, way, (_SHARE * depth + _MARGIN) / dt), True
            crowd.asleep[other] = False
    return scaled(push, _SPREAD_SPEED / max(flat_length(push), _SPREAD_SPEED)), is_spreading
