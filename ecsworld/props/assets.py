"""The cache of models. Each file is loaded once, in the background, however many props show it."""

import os
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeAlias
from weakref import WeakKeyDictionary

from ecsworld.core.workers import MODEL, Workers
from ecsworld.gltf import ModelError
from ecsworld.physics.bvh import BvhForest, build_bvh
from ecsworld.physics.deforming import Deformable, deformable
from ecsworld.props.models.bundled import bundled_model
from ecsworld.props.models.placeholder import placeholder_model
from ecsworld.props.models.prepared import PreparedModel, load_prepared, prepare
from ecsworld.props.poses import PoseTable

Deformables: TypeAlias = dict[tuple[int, bool], Deformable]


@dataclass(eq=False)
class ModelAsset:
    """A model that is loading or loaded, with a count of its users."""

    path: Path
    job: Future[PreparedModel]
    users: int = 0
    error: ModelError | None = None
    """The loading error, if the model is a placeholder."""
    # Once it is loaded:
    loaded: bool = False
    prepared: PreparedModel = field(init=False)
    poses: PoseTable = field(init=False)


class Models:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._resolved: dict[str, Path] = {}
        self._forests = WeakKeyDictionary[PreparedModel, BvhForest]()
        self._deformables = WeakKeyDictionary[PreparedModel, Deformables]()
        self.assets: dict[Path, ModelAsset] = {}

    def resolve(self, name: str | os.PathLike[str]) -> Path:
        name = bundled_model(name) or name
        # Not Path.absolute, which is slow for a scene's thousands of props.
        absolute = os.fspath(name) if os.path.isabs(name) else str(Path(name).absolute())  # noqa: PTH117
        if absolute not in self._resolved:
            self._resolved[absolute] = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (Path's raises on "~name")
        return self._resolved[absolute]

    def add_loaded(self, prepared: PreparedModel) -> None:
        """Adds a model that is already loaded, so that the next prop of it does not load it again."""
        path, job = self.resolve(prepared.model.path), Future[PreparedModel]()
        job.set_result(prepared)
        self.assets[path] = ModelAsset(path, job)

    def acquire(self, path: Path) -> ModelAsset:
        if path not in self.assets:
            self.assets[path] = ModelAsset(path, self._workers.submit(MODEL, partial(self._load, path)))
        self.assets[path].users += 1
        return self.assets[path]

    def release(self, asset: ModelAsset) -> None:
        asset.users -= 1

    def in_use(self) -> list[ModelAsset]:
        return [asset for asset in self.assets.values() if asset.users]

    def drop_unused(self) -> None:
        """Frees the unused models. It runs once a frame, so replacing a prop with a like one reloads nothing."""
        for asset in [asset for asset in self.assets.values() if not asset.users]:
            del self.assets[asset.path]
            asset.job.cancel()

    def is_ready(self, asset: ModelAsset, wait: bool = False) -> bool:
        if not asset.loaded and (wait or self._workers.is_done(asset.job)):
            try:
                asset.prepared = asset.job.result()
            except ModelError as error:
                asset.prepared, asset.error = prepare(placeholder_model(asset.path)), error
            asset.poses, asset.loaded = PoseTable(asset.prepared.rig), True
        return asset.loaded

    def forest(self, prepared: PreparedModel) -> BvhForest:
        """A BVH for each geometry. It is empty for points and lines, and for a skinned or morphed geometry."""
        if prepared not in self._forests:
            rigid = {part.geometry for part in prepared.parts if not part.skinned}
            rigid -= {number for number, skinned in self.deformables(prepared) if not skinned}
            meshes = []
            for number, geometry in enumerate(prepared.geometries):
                end = None if number in rigid and geometry.mode == "triangles" else 0
                meshes.append((geometry.positions[:end], geometry.indices[:end]))
            self._forests[prepared] = build_bvh(meshes)
        return self._forests[prepared]

    def deformables(self, prepared: PreparedModel) -> Deformables:
        """The triangles that a skin or a morph target moves, by geometry and whether the skin applies."""
        if prepared not in self._deformables:
            found = {}
            for number, skinned in {(part.geometry, part.skinned) for part in prepared.parts}:
                geometry = prepared.geometries[number]
                morphs = None if geometry.morphs is None else geometry.morphs.positions
                if geometry.mode == "triangles" and (skinned or morphs is not None):
                    skin = (geometry.joints, geometry.weights) if skinned else (None, None)
                    found[number, skinned] = deformable(geometry.positions, geometry.indices, morphs, *skin)
            self._deformables[prepared] = found
        return self._deformables[prepared]

    def _load(self, path: Path) -> PreparedModel:
        """Runs on a worker. It builds the BVHs too, so that the first body or ray nearby does not wait for them."""
        prepared = load_prepared(path)
        self.forest(prepared)
        return prepared
