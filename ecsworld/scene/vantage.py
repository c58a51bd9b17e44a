"""Where a player starts and faces, as far as a scene with props does not say."""

import math

from ecsworld.maths import WORLD_LIMIT, Vec3, angles_towards
from ecsworld.scene.spec import PropSpec, Scene

IN_VIEW = 48.0
"""Blocks within which a prop is worth turning to, rather than going to."""


def subject(scene: Scene) -> list[PropSpec]:
    """The prop that look_at names, and then its ancestors. Failing that, the first prop."""
    name, family = scene.player.look_at, []
    for prop in reversed(scene.props if isinstance(name, str) else ()):
        if name is not None and prop.name == name:
            family.append(prop)
            name = prop.parent
    return family or list(scene.props[:1])


def vantage(scene: Scene) -> tuple[tuple[float, ...] | None, float]:
    """The player's position, or None for the terrain's own spawn, and a yaw that faces the subject."""
    if not scene.props:
        return scene.player.position, 0.0
    prop = subject(scene)[-1]
    x, z = prop.position[0], prop.position[-1]
    if (given := scene.player.position) is not None:
        offset = Vec3(x - given[0], 0, z - given[-1])
        return given, angles_towards(Vec3(), offset)[0] if offset.x or offset.z else 0.0
    room = max(4.0, 1.6 * (prop.height or 0))
    if room <= math.hypot(x, z) <= max(IN_VIEW, room):
        return None, angles_towards(Vec3(0.5, 0, 0.5), Vec3(x, 0, z))[0]
    return (x, min(z + room + 2, WORLD_LIMIT)), 0.0
