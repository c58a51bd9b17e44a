"""Helps with a scene's prop that would otherwise be hard to see: too small, too large, buried or out of view."""

import math

import numpy as np

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Player, Transform
from ecsworld.core.events import StartFinished
from ecsworld.core.faults import Faults
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array, Vec3, angles_towards, linear_part
from ecsworld.props import measuring
from ecsworld.props.events import PropsBuilt
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.props.placement import Placement
from ecsworld.scene.checks.burial import PendingBurialChecks, PlacedProp, burial_problems
from ecsworld.scene.checks.model_checks import size_problems
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.spawning import has_no_model
from ecsworld.scene.entities.start_view import steps_back, view_of
from ecsworld.scene.spec import PropSpec
from ecsworld.voxel.storage.store import VoxelStore

START_SECONDS = 5.0


def check_built_props(world: World, event: PropsBuilt) -> None:
    for prop in filter(world.resource(OpenScene).specs.__contains__, event.props):
        _check_built_prop(world, prop)


def _check_built_prop(world: World, prop: Entity) -> None:
    opened, placement = world.resource(OpenScene), world.try_get(prop, Placement)
    scene, spec, transform = opened.scene, opened.specs.get(prop), world.try_get(prop, Transform)
    if not (scene and placement and transform and isinstance(spec, PropSpec)) or placement.asset.error:
        return
    world.resource(PendingBurialChecks).add(prop)
    if spec.parent:
        return
    prepared, basis = placement.asset.prepared, linear_part(transform.rotation, transform.scale)
    for problem in size_problems(scene, spec, prepared, basis):
        world.resource(Faults).show_warning(str(problem))
    if steps_back(scene) and prop in opened.start_target[-1:]:
        _step_back(world, prepared, basis, transform.position)


def face_target(world: World, event: PropsBuilt) -> None:
    """Turns the player to the prop that look_at names. Where its middle is depends on its ancestors' models too."""
    if not set((opened := world.resource(OpenScene)).start_target).isdisjoint(event.props):
        _face_named_target(world, opened)


def face_marker(world: World, _: StartFinished) -> None:
    """As face_target, for one that has no model to wait for."""
    opened = world.resource(OpenScene)
    if any(has_no_model(opened.specs[entity]) for entity in opened.start_target[:1] if entity in opened.specs):
        _face_named_target(world, opened)


def _face_named_target(world: World, opened: OpenScene) -> None:
    if opened.scene is None or not isinstance(opened.scene.player.look_at, str):
        return
    prepared = measuring.model_of(world, opened.start_target[0])
    middle = np.zeros(3) if prepared is None else prepared.bounds.mean(axis=0)
    # World matrices are not yet up to date.
    for each in filter(None, (world.try_get(entity, Transform) for entity in opened.start_target)):
        middle = linear_part(each.rotation, each.scale) @ middle + np.array(each.position)
    for player, transform, _ in _idle_players(world):
        _face(world, player, transform.position, Vec3(*middle.tolist()))


def warn_of_burial(world: World, dt: float) -> None:
    """Waits for every prop, since any of them may level the ground under another, or be its parent."""
    built, pending = world.resource(PendingBurialChecks), world.resource(PendingWork)
    if not built or pending.get("props") or pending.get("levelling"):
        return
    opened, transforms = world.resource(OpenScene), world.resource(Transforms)
    placed = [
        PlacedProp(spec, prepared, transforms.matrix(transforms.row_of[entity]))
        for entity, spec in opened.specs.items()
        if entity in built and isinstance(spec, PropSpec) and entity in transforms.row_of
        if (prepared := measuring.model_of(world, entity)) is not None
    ]
    built.clear()
    for problem in burial_problems(opened.scene, placed, world.resource(VoxelStore)) if opened.scene else ():
        world.resource(Faults).show_warning(str(problem))


def _step_back(world: World, prepared: PreparedModel, basis: Array, origin: Vec3) -> None:
    """Moves the player back until the whole prop is in view, now that its size is known."""
    (x, y, z), distance = view_of(prepared, basis, np.array(origin))
    for player, transform, body in _idle_players(world):
        feet = transform.position
        if math.hypot(feet.x - x, feet.z - z) >= distance:
            return
        ground = world.resource(Solids).surface(x, z + distance, body.width)
        transform.position = Vec3(x, feet.y if ground is None else ground, z + distance)
        _face(world, player, transform.position, Vec3(x, y, z))


def _idle_players(world: World) -> list[tuple[Player, Transform, Body]]:
    """The players who have not moved or turned since the start."""
    if world.resource(Time).elapsed > world.resource(StartOptions).elapsed + START_SECONDS:
        return []
    options, start_pose = world.resource(StartOptions), world.resource(OpenScene).start_pose
    start = options.position or (0.5, 0.5)
    return [
        (player, transform, body)
        for _, (player, transform, body) in world.query(Player, Transform, Body)
        if (transform.position.x, transform.position.z, player.yaw)
        == (start_pose or (start[0], start[-1], options.yaw))
    ]


def _face(world: World, player: Player, feet: Vec3, target: Vec3) -> None:
    if (eye := feet + Vec3(0, player.eye_height, 0)) != target:
        player.yaw, player.pitch = angles_towards(eye, target)
    world.resource(OpenScene).start_pose = feet.x, feet.z, player.yaw
