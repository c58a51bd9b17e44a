"""Helps with a scene's prop that would otherwise be hard to see: too small, too large, buried or in one's face."""

import math

import numpy as np

from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World
from ecsworld.events import PropBuilt
from ecsworld.maths import Vec3, angles_towards, linear_part
from ecsworld.models.prepared import Prepared
from ecsworld.props.audit import size_problems
from ecsworld.props.placements import Placements
from ecsworld.resources.faults import Faults
from ecsworld.resources.opening import Opening
from ecsworld.resources.solids import Solids
from ecsworld.resources.time import Time
from ecsworld.resources.voxels import Voxels
from ecsworld.scene.spawning import OpenScene
from ecsworld.scene.spec import PropSpec, Scene
from ecsworld.voxel.layout import HEIGHT, Array

FURTHEST_STEP = 60.0
OPENING_SECONDS = 5.0
_ROCK = ("stone", "dirt", "sandstone", "bedrock")


def advise(world: World, event: PropBuilt) -> None:
    opened, placement = world.resource(OpenScene), world.resource(Placements).of.get(event.prop)
    scene, spec, transform = opened.scene, opened.specs.get(event.prop), world.try_get(event.prop, Transform)
    if not (scene and placement and transform and isinstance(spec, PropSpec)) or spec.parent or placement.asset.error:
        return
    prepared, turn = placement.asset.prepared, linear_part(transform.rotation, transform.scale)
    for problem in size_problems(scene, spec, prepared, turn):
        world.resource(Faults).advise(str(problem))
    if len(spec.position) == 3 and not spec.level_ground:
        _warn_if_buried(world, scene, spec, transform.position + Vec3(0, prepared.span(turn[1])[1], 0))
    if spec is scene.props[0] and scene.player.position is None and scene.player.look_at is None:
        _step_back(world, prepared, turn, transform.position)


def _warn_if_buried(world: World, scene: Scene, spec: PropSpec, top: Vec3) -> None:
    if top.y < HEIGHT and world.resource(Voxels).get((top.x, max(top.y, 0), top.z)) in _ROCK:
        ground = world.resource(Solids).surface(top.x, top.z, 0.0)
        message = f"This prop is underground: the surface here is at y = {ground:g}. [x, z] would stand it there."
        world.resource(Faults).advise(str(scene.problem((*spec.key, "position"), message, "warning")))


def _step_back(world: World, prepared: Prepared, turn: Array, origin: Vec3) -> None:
    """Only now is the first prop's size known. A player who has not yet stirred is put where all of it shows."""
    opening = world.resource(Opening)
    low, high = np.array([prepared.span(axis) for axis in turn]).T + np.array(origin)
    x, _, z = ((low + high) / 2).tolist()
    room = min(0.9 * (high - low).max() + (high[2] - low[2]) / 2, FURTHEST_STEP)
    start = opening.position or (0.5, 0.5)
    for _, (player, transform, body) in world.query(Player, Transform, Body):
        feet = transform.position
        stirred = (feet.x, feet.z, player.yaw) != (start[0], start[-1], opening.yaw)
        if stirred or world.resource(Time).elapsed > OPENING_SECONDS or math.hypot(feet.x - x, feet.z - z) >= room:
            return
        ground = world.resource(Solids).surface(x, z + room, body.width)
        transform.position = Vec3(x, feet.y if ground is None else ground, z + room)
        eye = transform.position + Vec3(0, player.eye_height, 0)
        player.yaw, player.pitch = angles_towards(eye, Vec3(x, (low[1] + high[1]) / 2, z))
