"""Loads a model again when its files are saved, and swaps it in once it is whole."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.time import Time
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.errors import printable
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.meshes import MeshAsset
from ecsworld.props.placements import Placements
from ecsworld.render.props.gpu_model import GpuModels
from ecsworld.scene.updating import CHECKED_ON_BUILDING, refit_children

_LOST_IMAGE = re.compile(r"images\[\d+\](?: and \d+ more)?: It is left out")


@dataclass(eq=False, slots=True)
class _Watched:
    asset: ModelAsset
    read_at: int | None
    following: bool = False
    successor: ModelAsset | None = None


class LiveModels:
    """The topic of a model's fault is its path."""

    def __init__(self, world: World, models: Models, workers: Workers, faults: Faults, watcher: FileWatcher) -> None:
        self._world = world
        self._models = models
        self._workers = workers
        self._faults = faults
        self._watcher = watcher
        self._changed: list[_Watched] = []
        self._watched: dict[Path, _Watched] = {}
        self._loading: list[_Watched] = []
        self._last_look = self._now()

    def track(self) -> None:
        """Follows the models that have come into use, and forgets the others."""
        assets = self._models.assets
        for path in [path for path, each in self._watched.items() if assets.get(path) is not each.asset]:
            self._watcher.unwatch(self._watched[path])
            self._abandon(self._watched.pop(path))
            if path not in assets:
                self._faults.clear(path)
        for path, asset in assets.items():
            if isinstance(asset, MeshAsset):
                continue
            if (each := self._watched.get(path)) is None:
                each = self._watched[path] = _Watched(asset, self._last_look)
            if asset.loaded and not each.following:
                self._watcher.watch(each, _files(asset), each.read_at)
                each.following = True
        self._last_look = self._now()

    def queue_reload(self, key: object) -> None:
        if isinstance(key, _Watched) and key not in self._changed:
            self._changed.append(key)

    def close(self) -> None:
        for each in self._watched.values():
            self._watcher.unwatch(each)

    def update(self) -> None:
        # One that is saved again while it loads waits for that load to end.
        for each in [each for each in self._changed if each.successor is None]:
            self._changed.remove(each)
            self._load(each)
        for each in list(self._loading):
            successor = each.successor
            if successor is None or self._models.assets.get(successor.path) is not each.asset:
                continue
            if successor not in self._world.resource(GpuModels).arriving:
                if self._models.is_ready(successor):
                    self._judge(each, successor)
            elif (uploaded := self._world.resource(GpuModels).get(successor)) and uploaded.ready:
                self._swap(each, successor)

    def _load(self, each: _Watched) -> None:
        assets, path = self._models.assets, each.asset.path
        if assets.get(path) is each.asset:
            # Taken out for a moment, or the library would answer with the model that it has.
            del assets[path]
            each.read_at, each.successor = self._now(), self._models.acquire(path)
            assets[path] = each.asset
            self._loading.append(each)

    def _judge(self, each: _Watched, successor: ModelAsset) -> None:
        fault = None if successor.error is None else str(successor.error)
        # At the start a broken texture is only a warning. Now it is most likely half written.
        lost, before = _lost_images(successor), _lost_images(each.asset)
        if each.asset.error is None and len(lost) > len(before):
            line = next((line for line in lost if line not in before), lost[0])
            fault = f"{printable(str(successor.path))}: {line.replace('It is left out: ', '')}"
        self._watcher.watch(each, _files(successor), each.read_at)
        if fault is None:
            self._world.resource(GpuModels).arriving.append(successor)
        else:
            self._faults.pin(successor.path, fault)
            self._abandon(each)

    def _swap(self, each: _Watched, successor: ModelAsset) -> None:
        placements = self._world.resource(Placements)
        users = [entity for entity, placement in placements.of.items() if placement.asset is each.asset]
        for entity in users:
            placements.replace(entity, None)
        self._models.drop_unused()
        self._abandon(each)
        each.asset = self._models.assets[successor.path] = successor
        self._faults.clear(successor.path)
        for entity in filter(self._world.alive, users):
            placements.replace(entity, successor.path)
            refit_children(self._world, entity)
            for key in CHECKED_ON_BUILDING:
                self._faults.clear((entity, key))

    def _abandon(self, each: _Watched) -> None:
        if (successor := each.successor) is not None:
            each.successor = None
            successor.job.cancel()
            self._models.release(successor)
            self._loading.remove(each)
            if successor in self._world.resource(GpuModels).arriving:
                self._world.resource(GpuModels).arriving.remove(successor)

    def _now(self) -> int | None:
        """In lockstep nothing is saved during a load, and the clock must not decide anything."""
        return None if self._world.resource(Time).lockstep else time.time_ns()


def _files(asset: ModelAsset) -> list[Path]:
    return [asset.path, *(asset.prepared.model.files if asset.error is None else asset.error.files)]


def _lost_images(asset: ModelAsset) -> list[str]:
    return list(filter(_LOST_IMAGE.match, asset.prepared.model.warnings))
