"""Spawns the scene's copies when the game starts, and keeps them in step with the scene and the ground."""

from ecsworld.core.events import Started, StartFinished
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.scene.events import LeavingScene
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.following import ReshapedChunks, follow_ground
from ecsworld.scene_copies.scheduling import CopyScheduler
from ecsworld.voxel.storage.store import VoxelStore

_SHARES = 6


def place_at_start(world: World, _: Started) -> None:
    world.resource(CopyScheduler).finish()
    world.resource(ReshapedChunks).clear()  # It watches from its first use.


def note_start(world: World, _: StartFinished) -> None:
    world.resource(SceneCopies).note_despawned(at_start=True)


def remove_copies(world: World, event: LeavingScene) -> None:
    world.resource(SceneCopies).remove_tables(event.entities)


def scene_copies(world: World, dt: float) -> None:
    scheduler, reshaped = world.resource(CopyScheduler), world.resource(ReshapedChunks)
    world.resource(SceneCopies).note_despawned()
    busy = scheduler.update(world.resource(Workers).deadline(dt, _SHARES))
    # While props that shape the land are loading, it is not yet as it will be.
    if reshaped and not busy and not world.resource(VoxelStore).awaited:
        if scheduler.planner is not None:
            follow_ground(world, scheduler.planner.land, reshaped)
        reshaped.clear()
    world.resource(PendingWork)["copies"] = busy
