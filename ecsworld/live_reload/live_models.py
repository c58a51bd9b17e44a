"""Loads a model again when its files are saved, and swaps it in once it is whole."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.ticker import Ticker
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.errors import printable
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.builder import PropBuilder
from ecsworld.props.meshes import MeshAsset
from ecsworld.props.placement import Placement
from ecsworld.render.props.gpu_model import GpuModels
from ecsworld.scene.entities.changes import MODEL_DEPENDENT_KEYS, refit_children

_SKIPPED_IMAGE = re.compile(r"images\[\d+\](?: and \d+ more)?: It is left out")


@dataclass(eq=False, slots=True)
class _WatchedModel:
    asset: ModelAsset
    read_at: int | None
    watching: bool = False
    replacement: ModelAsset | None = None
    """The new version, while it is loaded and uploaded."""


class LiveModels:
    """A model's errors are pinned under its path."""

    def __init__(self, world: World, models: Models, faults: Faults, watcher: FileWatcher) -> None:
        self._world = world
        self._models = models
        self._faults = faults
        self._watcher = watcher
        self._changed: list[_WatchedModel] = []
        self._watched: dict[Path, _WatchedModel] = {}
        self._loading: list[_WatchedModel] = []
        self._last_tracked = self._now()

    def track(self) -> None:
        """Starts watching the models that have come into use, and stops watching the others."""
        assets = self._models.assets
        for path in [path for path, model in self._watched.items() if assets.get(path) is not model.asset]:
            self._watcher.unwatch(self._watched[path])
            self._cancel_reload(self._watched.pop(path))
            if path not in assets:
                self._faults.clear(path)
        for path, asset in assets.items():
            if isinstance(asset, MeshAsset):
                continue
            if (model := self._watched.get(path)) is None:
                model = self._watched[path] = _WatchedModel(asset, self._last_tracked)
            if asset.loaded and not model.watching:
                self._watcher.watch(model, _files(asset), model.read_at)
                model.watching = True
        self._last_tracked = self._now()

    def queue_reload(self, key: object) -> None:
        if isinstance(key, _WatchedModel) and key not in self._changed:
            self._changed.append(key)

    def close(self) -> None:
        for model in self._watched.values():
            self._watcher.unwatch(model)

    def update(self) -> None:
        # A model that is saved again during its reload waits for that to finish.
        for model in [model for model in self._changed if model.replacement is None]:
            self._changed.remove(model)
            self._load(model)
        for model in list(self._loading):
            replacement = model.replacement
            if replacement is None or self._models.assets.get(replacement.path) is not model.asset:
                continue
            on_gpu, draws = self._world.resource(GpuModels), self._world.resource(Ticker).draws
            if replacement not in on_gpu.replacements:
                if self._models.is_ready(replacement):
                    self._check_loaded(model, replacement)
            elif not draws or ((uploaded := on_gpu.get(replacement)) and uploaded.ready):
                self._swap(model, replacement)

    def _load(self, model: _WatchedModel) -> None:
        assets, path = self._models.assets, model.asset.path
        if assets.get(path) is model.asset:
            # Removed for a moment, or acquire would return the cached model.
            del assets[path]
            model.read_at, model.replacement = self._now(), self._models.acquire(path)
            assets[path] = model.asset
            self._loading.append(model)

    def _check_loaded(self, model: _WatchedModel, replacement: ModelAsset) -> None:
        error = None if replacement.error is None else str(replacement.error)
        # At the start a broken texture is only a warning. Now it is most likely half written.
        skipped, before = _skipped_images(replacement), _skipped_images(model.asset)
        if model.asset.error is None and len(skipped) > len(before):
            line = next((line for line in skipped if line not in before), skipped[0])
            error = f"{printable(str(replacement.path))}: {line.replace('It is left out: ', '')}"
        self._watcher.watch(model, _files(replacement), model.read_at)
        if error is None:
            self._world.resource(GpuModels).replacements.append(replacement)
        else:
            self._faults.pin(replacement.path, error)
            self._cancel_reload(model)

    def _swap(self, model: _WatchedModel, replacement: ModelAsset) -> None:
        builder = self._world.resource(PropBuilder)
        users = [entity for entity, (placement,) in self._world.query(Placement) if placement.asset is model.asset]
        builder.replace(users, None)
        self._models.drop_unused()
        self._cancel_reload(model)
        model.asset = self._models.assets[replacement.path] = replacement
        self._faults.clear(replacement.path)
        builder.replace(users, replacement.path)
        for entity in filter(self._world.alive, users):
            refit_children(self._world, entity)
            for key in MODEL_DEPENDENT_KEYS:
                self._faults.clear((entity, key))

    def _cancel_reload(self, model: _WatchedModel) -> None:
        if (replacement := model.replacement) is not None:
            model.replacement = None
            replacement.job.cancel()
            self._models.release(replacement)
            self._loading.remove(model)
            if replacement in self._world.resource(GpuModels).replacements:
                self._world.resource(GpuModels).replacements.remove(replacement)

    def _now(self) -> int | None:
        """None in lockstep, where nothing is saved during a load and results must not depend on the clock."""
        return None if self._world.resource(Time).lockstep else time.time_ns()


def _files(asset: ModelAsset) -> list[Path]:
    return [asset.path, *(asset.prepared.model.files if asset.error is None else asset.error.files)]


def _skipped_images(asset: ModelAsset) -> list[str]:
    return list(filter(_SKIPPED_IMAGE.match, asset.prepared.model.warnings))
