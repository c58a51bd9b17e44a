"""Helps with a scene's prop that would otherwise be hard to see: too small, too large, buried or out of view."""

import math

import numpy as np

from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World
from ecsworld.editing import measuring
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
ROCK = ("grass", "dirt", "sand", "stone", "sandstone", "bedrock")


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
    if (
        scene.player.position is None
        and not isinstance(scene.player.look_at, tuple)
        and event.prop in opened.subject[-1:]
    ):
        _step_back(world, prepared, turn, transform.position)


def face_target(world: World, event: PropBuilt) -> None:
    """Turns the player to the prop that look_at names. Where its middle is depends on its ancestors' models too."""
    opened = world.resource(OpenScene)
    if opened.scene is None or not isinstance(opened.scene.player.look_at, str) or event.prop not in opened.subject:
        return
    prepared = measuring.model_of(world, opened.subject[0])
    middle = np.zeros(3) if prepared is None else measuring.own_box(prepared).mean(axis=0)
    # World matrices are not yet up to date.
    for each in filter(None, (world.try_get(entity, Transform) for entity in opened.subject)):
        middle = linear_part(each.rotation, each.scale) @ middle + np.array(each.position)
    for player, transform, _ in _unstirred(world):
        _face(world, player, transform.position, Vec3(*middle.tolist()))


def _warn_if_buried(world: World, scene: Scene, spec: PropSpec, top: Vec3) -> None:
    if top.y < HEIGHT and world.resource(Voxels).get((top.x, max(top.y, 0), top.z)) in ROCK:
        ground = world.resource(Solids).surface(top.x, top.z, 0.0)
        message = f"This prop is underground: the surface here is at y = {ground:g}. [x, z] would stand it there."
        world.resource(Faults).advise(str(scene.problem((*spec.key, "position"), message, "warning")))


def _step_back(world: World, prepared: Prepared, turn: Array, origin: Vec3) -> None:
    """Only now is the prop's size known. The player is put where all of it shows."""
    low, high = np.array([prepared.span(axis) for axis in turn]).T + np.array(origin)
    x, _, z = ((low + high) / 2).tolist()
    room = min(0.9 * (high - low).max() + (high[2] - low[2]) / 2, FURTHEST_STEP)
    for player, transform, body in _unstirred(world):
        feet = transform.position
        if math.hypot(feet.x - x, feet.z - z) >= room:
            return
        ground = world.resource(Solids).surface(x, z + room, body.width)
        transform.position = Vec3(x, feet.y if ground is None else ground, z + room)
        _face(world, player, transform.position, Vec3(x, (low[1] + high[1]) / 2, z))


def _unstirred(world: World) -> list[tuple[Player, Transform, Body]]:
    """The players who are still as the opening left them."""
    if world.resource(Time).elapsed > OPENING_SECONDS:
        return []
    opening, staged = world.resource(Opening), world.resource(OpenScene).staged
    start = opening.position or (0.5, 0.5)
    return [
        (player, transform, body)
        for _, (player, transform, body) in world.query(Player, Transform, Body)
        if (transform.position.x, transform.position.z, player.yaw) == (staged or (start[0], start[-1], opening.yaw))
    ]


def _face(world: World, player: Player, feet: Vec3, target: Vec3) -> None:
    if (eye := feet + Vec3(0, player.eye_height, 0)) != target:
        player.yaw, player.pitch = angles_towards(eye, target)
    world.resource(OpenScene).staged = feet.x, feet.z, player.yaw
