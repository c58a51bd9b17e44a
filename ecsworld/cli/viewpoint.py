"""Moves the player to where --position and --look-at say."""

import logging

import numpy as np

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, NotFoundError
from ecsworld.maths import Vec3
from ecsworld.offscreen import Offscreen
from ecsworld.props.api import Props
from ecsworld.props.placement import Placement
from ecsworld.scene.checks.burial import is_in_ground
from ecsworld.voxel.storage.store import VoxelStore

log = logging.getLogger(__name__)


def set_viewpoint(run: Offscreen, eye: tuple[float, ...] | None, look_at: tuple[float, ...] | str | None) -> None:
    """Two numbers are x and z, on the ground."""
    world, player = run.app.world, run.player()
    to_eye = Vec3(0, world.get(player, Player).eye_height, 0)
    if eye is not None:
        run.teleport(Vec3(*eye) - to_eye if len(eye) == 3 else (eye[0], 0, eye[1]), None)
    # Props must be in place first, and the ground levelled under them.
    run.settle()
    feet = world.get(player, Transform).position
    if eye is not None and len(eye) == 2:
        feet = _resolve_position(world, eye, "--position")
    elif eye is not None:
        feet = Vec3(*eye) - to_eye
        _warn_if_buried(world, Vec3(*eye))
    if isinstance(look_at, str):
        run.teleport(feet, _prop_center(world, look_at))
    else:
        run.teleport(feet, None if look_at is None else _resolve_position(world, look_at, "--look-at"))


def _resolve_position(world: World, place: tuple[float, ...], flag: str) -> Vec3:
    if len(place) == 3:
        return Vec3(*place)
    x, z = place
    if (ground := world.resource(Solids).surface(x, z, Body().width)) is None:
        raise BadValueError(f"{flag}: There is no ground at {x:g},{z:g}. Give a height too, as X,Y,Z.")
    return Vec3(x, ground, z)


def _prop_center(world: World, name: str) -> Vec3:
    try:
        entity = world.resource(Props).find(name)
    except NotFoundError as error:
        raise BadValueError(f"--look-at takes X,Y,Z, X,Z or the name of a prop. {error}") from None
    matrix = np.array(world.get(entity, Transform).world_matrix)
    middle = matrix[:3, 3]
    if (placement := world.try_get(entity, Placement)) is not None:
        middle = middle + [np.mean(placement.asset.prepared.span(axis)) for axis in matrix[:3, :3]]
    return Vec3(*middle.tolist())


def _warn_if_buried(world: World, eye: Vec3) -> None:
    """From inside the ground, the picture would show only that block."""
    store = world.try_resource(VoxelStore)
    if store and is_in_ground(store, eye) and (ground := world.resource(Solids).surface(eye.x, eye.z, 0.0)) is not None:
        log.warning("--position is inside the ground: the surface here is at y = %g. X,Z would stand on it.", ground)
