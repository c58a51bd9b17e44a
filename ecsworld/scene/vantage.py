"""Where a player starts when a scene has props and does not say."""

import math

from ecsworld.maths import Vec3, angles_towards
from ecsworld.scene.spec import Scene

IN_VIEW = 48.0
"""Blocks within which a prop is worth turning to, rather than going to."""


def vantage(scene: Scene) -> tuple[tuple[float, ...] | None, float]:
    """The player's position, or None for the terrain's own spawn, and a yaw that faces the first prop."""
    if not scene.props or scene.player.position is not None:
        return scene.player.position, 0.0
    prop = scene.props[0]
    x, z = prop.position[0], prop.position[-1]
    room = max(4.0, 1.6 * (prop.height or 0))
    if room <= math.hypot(x, z) <= max(IN_VIEW, room):
        return None, angles_towards(Vec3(0.5, 0, 0.5), Vec3(x, 0, z))[0]
    return (x, z + room + 2), 0.0
