"""Moves loaded models to the GPU, within a time budget, and frees those that no prop shows."""

from time import perf_counter

from ecsworld.core.pending_work import PendingWork
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.props.assets import Models
from ecsworld.props.meshes import MeshAsset
from ecsworld.render.props.gpu_model import GpuModel, GpuModels
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions


def model_upload(world: World, dt: float) -> None:
    models, on_gpu = world.resource(Models), world.resource(GpuModels)
    for asset in [asset for asset in on_gpu if not asset.users]:
        on_gpu.pop(asset).delete()
    deadline, left = world.resource(Workers).deadline(dt, shares=2), 0
    for asset in models.in_use() + on_gpu.replacements:
        if asset.loaded and asset not in on_gpu:
            on_gpu[asset] = GpuModel(asset)
        model = on_gpu.get(asset)
        if model is not None and not model.ready:
            # A Mesh is uploaded in the frame that places it, so one that is replaced on every tick never flickers.
            at_once = isinstance(asset, MeshAsset)
            while not model.ready and (at_once or perf_counter() < deadline):
                next(model.steps, None)
            if model.ready and not at_once:
                world.resource(DirtyShadowRegions).add_model()
        left += model is None or not model.ready
    world.resource(PendingWork)["models"] = left
