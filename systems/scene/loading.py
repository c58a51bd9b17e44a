"""Opens the scene, and reports what goes wrong with props."""

from ecsworld.components.player import Avatar
from ecsworld.core.events import Started
from ecsworld.core.faults import Faults
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.events import PropFailed, PropsBuilt
from ecsworld.props.placement import Placement
from ecsworld.scene.entities.changes import MODEL_DEPENDENT_KEYS
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.spawning import spawn_scene
from ecsworld.scene.entities.start_view import pass_on_avatar


def open_scene(world: World, _: Started) -> None:
    opened, faults = world.resource(OpenScene), world.resource(Faults)
    for problem in opened.scene.problems if opened.scene else ():
        # A missing model is shown on screen later, when its placeholder is built.
        (faults.error if problem.kind != "warning" and faults.fatal else faults.warning)(str(problem))
    if opened.scene is not None:
        pass_on_avatar(opened.scene, world.resource(StartOptions))
    spawn_scene(world, opened)


def report_failure(world: World, event: PropFailed) -> None:
    opened, faults, message = world.resource(OpenScene), world.resource(Faults), event.message
    entity = opened.anchor_of(event.prop)
    in_scene = opened.scene is not None and entity in opened.specs
    if opened.scene is not None and in_scene:
        spec = opened.specs[entity]
        # If a component or a plugin set the value, the file has no such key, so the prop itself is named.
        problem = opened.scene.problem((*spec.key, event.key) if event.key in spec.raw_table else spec.key, message)
        # For a missing file, the reader's message is better: it suggests a name.
        known = (known for known in opened.scene.problems if known.key == problem.key and known.kind == "model")
        message = str(next(known, problem))
    elif opened.scene is not None and event.key == "model" and _is_scenes_avatar(world, event.prop):
        problem = opened.scene.problem(("player", "model"), message)
        message = str(next((known for known in opened.scene.problems if known.key == problem.key), problem))
    if event.key == "model" and (placement := world.try_get(event.prop, Placement)) is not None:
        faults.pin(placement.asset.path, message)
    elif in_scene and event.key in MODEL_DEPENDENT_KEYS:
        faults.pin((entity, event.key), message)
    else:
        faults.error(message)


def _is_scenes_avatar(world: World, entity: Entity) -> bool:
    avatar = world.try_get(entity, Avatar)
    return avatar is not None and avatar.model == world.resource(StartOptions).model


def report_warnings(world: World, event: PropsBuilt) -> None:
    if (placement := world.try_get(event.props[0], Placement)) is not None:
        for warning in placement.asset.prepared.model.warnings:
            world.resource(Faults).warning(f"{placement.asset.path.name}: warning: {warning}")
