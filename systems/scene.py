"""Opens the scene, and reports what goes wrong with props."""

from ecsworld.ecs.world import World
from ecsworld.events import PropBuilt, PropFailed, Started
from ecsworld.props.placements import Placements
from ecsworld.resources.faults import Faults
from ecsworld.scene.spawning import OpenScene, spawn_scene


def open_scene(world: World, _: Started) -> None:
    opened, faults = world.resource(OpenScene), world.resource(Faults)
    for problem in opened.scene.problems if opened.scene else ():
        (faults.warning if problem.kind == "warning" else faults.error)(str(problem))
    spawn_scene(world, opened)


def report_failure(world: World, event: PropFailed) -> None:
    opened, message = world.resource(OpenScene), event.message
    if opened.scene is not None and event.prop in opened.specs:
        problem = opened.scene.problem((*opened.specs[event.prop].key, event.key), message)
        if any(known.key == problem.key and known.kind == "model" for known in opened.scene.problems):
            return  # The file was not found, which has been said with a suggestion.
        message = str(problem)
    world.resource(Faults).error(message)


def report_warnings(world: World, event: PropBuilt) -> None:
    if (placement := world.resource(Placements).of.get(event.prop)) is not None:
        for warning in placement.asset.prepared.model.warnings:
            world.resource(Faults).warning(f"{placement.asset.path.name}: warning: {warning}")
