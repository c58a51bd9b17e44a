"""How each kind of line looks."""

from typing import NamedTuple

from ecsworld.maths import Array

COLLIDER_REACH = 32.0
"""Blocks from the eye."""


class LineStyle(NamedTuple):
    title: str
    color: str
    width: float = 2.0
    """Pixels, in a picture up to 720 high."""
    hidden_opacity: float = 0.5
    reach: float = 0.0
    """The distance by which it has faded out, or 0 if it never fades."""
    dashed: bool = False
    border: float = 0.0
    """More width, for the dark line behind another. That must not bring it nearer, or it would show alone."""


class Lines(NamedTuple):
    style: LineStyle
    segments: Array
    """(count, 2, 3), relative to the eye."""


# A model has many edges, and most are hidden, so these are the faintest.
COLLIDER = LineStyle("Collider", "#30e0ff", width=1.25, hidden_opacity=0.08, reach=COLLIDER_REACH)
AWAKE_BODY = LineStyle("Body", "#ffe030")
SLEEPING_BODY = LineStyle("Body, asleep", "#5c7cff")
EMPTY_ZONE = LineStyle("Zone", "#e050ff", width=2.5)
OCCUPIED_ZONE = LineStyle("Zone, occupied", "#ff8a10", width=2.5)
MOVING_AGENT = LineStyle("Moving", "#ffffff", hidden_opacity=0.3)
ARRIVED_AGENT = LineStyle("Arrived", "#30ff90")
BLOCKED_AGENT = LineStyle("Blocked", "#ff2828")

LEGEND = COLLIDER, AWAKE_BODY, SLEEPING_BODY, EMPTY_ZONE, OCCUPIED_ZONE, MOVING_AGENT, ARRIVED_AGENT, BLOCKED_AGENT
