"""How the player starts. Where that is and what it faces are chosen here, if a scene with props does not say."""

import math

from ecsworld.core.start_options import StartOptions
from ecsworld.maths import WORLD_LIMIT, Vec3, angles_towards
from ecsworld.scene.spec import PropSpec, Scene

VIEW_DISTANCE = 48.0
"""Within this many blocks of the spawn point, the player is turned towards the prop instead of moved to it."""


def pass_on_avatar(scene: Scene, options: StartOptions) -> None:
    options.model = None if scene.player.model is None else str(scene.player.model)
    options.height = scene.player.height


def start_target(scene: Scene) -> list[PropSpec]:
    """The prop that look_at names, and then its ancestors. Failing that, the first prop."""
    name, chain = scene.player.look_at, []
    for prop in reversed(scene.props if isinstance(name, str) else ()):
        if name is not None and prop.name == name:
            chain.append(prop)
            name = prop.parent
    return chain or list(scene.props[:1])


def start_position(scene: Scene) -> tuple[tuple[float, ...] | None, float]:
    """The player's position, or None for the terrain's own spawn, and a yaw that faces the target."""
    if not scene.props:
        return scene.player.position, 0.0
    prop = start_target(scene)[-1]
    x, z = prop.position[0], prop.position[-1]
    if (given := scene.player.position) is not None:
        offset = Vec3(x - given[0], 0, z - given[-1])
        return given, angles_towards(Vec3(), offset)[0] if offset.x or offset.z else 0.0
    distance = max(4.0, 1.6 * (prop.height or 0))
    if distance <= math.hypot(x, z) <= max(VIEW_DISTANCE, distance):
        return None, angles_towards(Vec3(0.5, 0, 0.5), Vec3(x, 0, z))[0]
    return (x, min(z + distance + 2, WORLD_LIMIT)), 0.0
