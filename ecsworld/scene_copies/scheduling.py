"""Plans the copies again when the scene, its models or its land change, within each frame's budget."""

import math
from collections.abc import Callable, Generator, Hashable, Mapping
from concurrent.futures import wait
from itertools import product
from pathlib import Path
from time import perf_counter

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.terrain_in_use import TerrainInUse
from ecsworld.core.faults import Faults
from ecsworld.ecs.world import World
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.scene.checks.model_checks import size_problems
from ecsworld.scene.entities.changes import MODEL_DEPENDENT_KEYS
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import Scene
from ecsworld.scene_blocks.laid_blocks import LaidBlocks
from ecsworld.scene_blocks.structure_files import LoadedStructure
from ecsworld.scene_copies.checking import buried, shortfalls
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.placing.planner import CopyPlan, CopyPlanner, models_needed
from ecsworld.voxel.storage.store import VoxelStore

_LOADING_INTERVAL = 1 / 20


def new_planner(world: World) -> CopyPlanner:
    return CopyPlanner(world.resource(VoxelStore).terrain, world.resource(BlockIds), world.resource(TerrainInUse).seed)


def structure_files(world: World) -> Mapping[Path, LoadedStructure] | None:
    return None if (laid := world.try_resource(LaidBlocks)) is None else laid.files


class CopyScheduler:
    def __init__(self, world: World, opened: OpenScene, copies: SceneCopies, models: Models, faults: Faults) -> None:
        self._world, self._opened, self._copies, self._models, self._faults = world, opened, copies, models, faults
        self.planner: CopyPlanner | None = None
        self.draw_loading: Callable[[str], object] = lambda text: None
        """A window sets it, to draw while the game starts."""
        self._scene: Scene | None = None
        self._land: Hashable = None
        self._assets: dict[Path, ModelAsset] = {}
        self._is_stale = False
        self._planning: Generator[None, None, CopyPlan] | None = None

    def close(self) -> None:
        for asset in self._assets.values():
            self._models.release(asset)

    def finish(self) -> None:
        """For the start, since handlers of Started and the save must find every copy."""
        while self.update(perf_counter() + _LOADING_INTERVAL):
            self.draw_loading("Placing the scene")
            wait([asset.job for asset in self._assets.values()], _LOADING_INTERVAL)

    def update(self, deadline: float = math.inf) -> bool:
        """Returns whether any work is left."""
        copies, scene = self._copies, self._opened.scene
        copies.update_outdated(deadline)
        if scene is None or self._opened.updating or copies.outdated:
            return bool(copies.outdated)
        self._notice_changes(scene)
        if self._is_stale:
            if not (self._blocks_are_laid(scene) and all(map(self._models.is_ready, self._assets.values()))):
                return True
            if self.planner is None or self.planner.land.landscape.terrain is not self._terrain():
                self.planner = new_planner(self._world)
            prepared = {path: asset.prepared for path, asset in self._assets.items()}
            self._planning, self._is_stale = self.planner.plan(scene, prepared, structure_files(self._world)), False
        while self._planning is not None:
            try:
                next(self._planning)
            except StopIteration as done:
                self._planning = None
                copies.apply(done.value)
                self._report(scene, done.value)
                copies.update_outdated(deadline)
            if perf_counter() > deadline:
                break
        return self._planning is not None or bool(copies.outdated)

    def _terrain(self) -> object:
        return self._world.resource(VoxelStore).terrain

    def _notice_changes(self, scene: Scene) -> None:
        """A scene with no copies costs one look at each version."""
        if scene is self._scene and not (self._copies.groups or self._is_stale or self._planning):
            return
        files = structure_files(self._world)
        land = self._terrain(), tuple(files.values() if files else ())
        reloaded = any(self._models.assets.get(asset.path) is not asset for asset in self._assets.values())
        for anchor, key in product(self._copies.groups if reloaded else (), MODEL_DEPENDENT_KEYS):
            self._faults.clear((anchor, key))
        if scene is not self._scene or land != self._land or reloaded:
            self._scene, self._land, self._planning = scene, land, None
            self._is_stale = bool(self._copies.groups) or any(spec.copied for spec in scene.objects)
            assets = {path: self._models.acquire(self._models.resolve(path)) for path in models_needed(scene)}
            self.close()
            self._assets = assets

    def _blocks_are_laid(self, scene: Scene) -> bool:
        files = structure_files(self._world)
        return files is None or all(spec.file in files for spec in scene.structures)

    def _report(self, scene: Scene, plan: CopyPlan) -> None:
        messages = list(map(str, shortfalls(scene, plan)))
        if self._faults.fatal:  # Pinning would fail the command, and these are only warnings.
            for message in messages:
                self._faults.warning(message)
        else:
            self._faults.pin_all(CopyScheduler, messages)
        models = {path: asset.prepared for path, asset in self._assets.items() if not asset.error}
        copied, problems = [spec for spec in scene.props if spec.copied and spec.model in models], list[Problem]()
        for spec in copied:
            if (layout := plan.layouts[spec.key]).error:
                problems.append(scene.problem((*spec.key, "height"), layout.error))
            elif layout and spec.parent is None:
                problems += size_problems(scene, spec, models[spec.model], layout.turn * layout.scale[0])
        for problem in (*problems, *(buried(scene, copied, plan, models, self.planner.land) if self.planner else ())):
            (self._faults.show_warning if problem.kind == "warning" else self._faults.error)(str(problem))
