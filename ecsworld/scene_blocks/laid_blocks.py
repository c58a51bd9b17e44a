"""The resource that holds what a scene has laid on the land."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.ground.reshaping import land_changed
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import Scene
from ecsworld.scene_blocks.planning import Plan, lay_blocks
from ecsworld.scene_blocks.structure_files import LoadedStructure, file_problems, load_structures
from ecsworld.voxel.storage.store import VoxelStore


@dataclass(slots=True)
class LaidBlocks:
    scene: Scene | None = None
    """The version that was laid."""
    files: dict[Path, LoadedStructure] = field(default_factory=dict)
    plan: Plan = field(default_factory=Plan)
    land_version: int = 0
    """The landscape's, when they were laid."""
    is_stale: bool = False
    """Whether a structure's file or the plugins have changed since."""
    loading: tuple[Scene, Future[dict[Path, LoadedStructure]]] | None = None


def lay_scene(world: World, scene: Scene, files: dict[Path, LoadedStructure] | None = None) -> list[Problem]:
    """Makes the land show a scene's blocks and structures. It reads their files, unless they are given."""
    laid, landscape = world.resource(LaidBlocks), world.resource(VoxelStore).landscape
    laid.scene, laid.files = scene, load_structures(scene, laid.files) if files is None else files
    laid.plan = lay_blocks(scene, laid.files, world.resource(BlockIds), landscape, laid.plan)
    laid.land_version = landscape.version
    land_changed(world, laid.plan.changed_chunks)
    return [*file_problems(scene, laid.files), *laid.plan.problems]
