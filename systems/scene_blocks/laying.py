"""Lays the scene's blocks and structures when the game starts, and again when they or their ground change."""

from functools import partial

from ecsworld.core.events import PluginAdded, Started
from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FilesChanged, FileWatcher
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.workers import MODEL, Workers
from ecsworld.ecs.world import World
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import Scene
from ecsworld.scene_blocks.laid_blocks import LaidBlocks, lay_scene
from ecsworld.scene_blocks.structure_files import load_structures
from ecsworld.voxel.storage.store import VoxelStore


def lay_at_start(world: World, _: Started) -> None:
    """At once, since the player and the props are about to be stood on them."""
    if (scene := world.resource(OpenScene).scene) is not None:
        world.resource(LaidBlocks).is_stale = False
        _watch(world, scene)
        _report(world, lay_scene(world, scene))


def scene_blocks(world: World, dt: float) -> None:
    laid, scene, workers = world.resource(LaidBlocks), world.resource(OpenScene).scene, world.resource(Workers)
    if scene is None:
        return
    if laid.loading is None and _needs_laying(world, laid, scene):
        laid.is_stale = False
        _watch(world, scene)
        laid.loading = scene, workers.submit(MODEL, partial(load_structures, scene, laid.files))
    if laid.loading is not None and workers.is_done(laid.loading[1]):
        (version, job), laid.loading = laid.loading, None
        _report(world, lay_scene(world, version, job.result()))
    world.resource(PendingWork)["scene_blocks"] = laid.loading is not None


def structure_changed(world: World, event: FilesChanged) -> None:
    # Only while live reload runs does the scene have a document.
    if event.key is LaidBlocks and world.resource(OpenScene).document is not None:
        world.resource(LaidBlocks).is_stale = True


def plugin_added(world: World, _: PluginAdded) -> None:
    """It may have a block that was missing."""
    world.resource(LaidBlocks).is_stale = True


def _needs_laying(world: World, laid: LaidBlocks, scene: Scene) -> bool:
    if scene is not laid.scene:
        if scene.blocks != (laid.scene.blocks if laid.scene else ()):
            return True
        laid.scene = scene
    if not scene.blocks:
        return False
    return laid.is_stale or (bool(laid.files) and laid.land_version != world.resource(VoxelStore).landscape.version)


def _watch(world: World, scene: Scene) -> None:
    world.resource(FileWatcher).watch(LaidBlocks, dict.fromkeys(spec.file for spec in scene.structures))


def _report(world: World, problems: list[Problem]) -> None:
    faults = world.resource(Faults)
    faults.pin_all(LaidBlocks, [str(problem) for problem in problems if problem.kind != "warning"])
    for problem in problems:
        if problem.kind == "warning":
            faults.warning(str(problem))
