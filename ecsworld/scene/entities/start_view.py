"""How the player starts. Where that is and what it faces are chosen here, if a scene with props does not say."""

import math
from itertools import islice

import numpy as np

from ecsworld.core.start_options import StartOptions
from ecsworld.maths import WORLD_LIMIT, Array, Vec3, angles_towards
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.spec import ObjectSpec, Scene

VIEW_DISTANCE = 48.0
"""Within this many blocks of the spawn point, the player is turned towards the prop instead of moved to it."""
MAX_STEP_BACK = 60.0


def pass_on_avatar(scene: Scene, options: StartOptions) -> None:
    options.model = None if scene.player.model is None else str(scene.player.model)
    options.height = scene.player.height


def start_target(scene: Scene) -> list[ObjectSpec]:
    """What look_at names, and then its ancestors. Failing that, the first prop that is not scattered."""
    name, chain = scene.player.look_at, list[ObjectSpec]()
    for prop in reversed(scene.objects if isinstance(name, str) else ()):
        if name is not None and prop.name == name:
            chain.append(prop)
            name = prop.parent
    return chain or list(islice((prop for prop in scene.props if prop.scatter is None and prop.parent is None), 1))


def start_position(scene: Scene) -> tuple[tuple[float, ...] | None, float]:
    """The player's position, or None for the terrain's own spawn, and a yaw that faces the target."""
    if not (chain := start_target(scene)):
        return scene.player.position, 0.0
    prop = chain[-1]
    x, z = prop.position[0], prop.position[-1]
    if (given := scene.player.position) is not None:
        offset = Vec3(x - given[0], 0, z - given[-1])
        return given, angles_towards(Vec3(), offset)[0] if offset.x or offset.z else 0.0
    distance = max(4.0, 1.6 * (getattr(prop, "height", None) or 0))
    if distance <= math.hypot(x, z) <= max(VIEW_DISTANCE, distance):
        return None, angles_towards(Vec3(0.5, 0, 0.5), Vec3(x, 0, z))[0]
    return (x, min(z + distance + 2, WORLD_LIMIT)), 0.0


def steps_back(scene: Scene) -> bool:
    """Whether the player is moved until the whole target is in view, once its size is known."""
    return scene.player.position is None and not isinstance(scene.player.look_at, tuple)


def view_of(prepared: PreparedModel, basis: Array, origin: Array) -> tuple[Vec3, float]:
    """A prop's middle, and how far south of that it is seen whole."""
    low, high = np.array([prepared.span(axis) for axis in basis]).T + origin
    return Vec3(*(low + high) / 2), min(0.9 * (high - low).max() + (high[2] - low[2]) / 2, MAX_STEP_BACK)
