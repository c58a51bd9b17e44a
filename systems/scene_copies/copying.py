"""Spawns the scene's copies when the game starts, and keeps them in step with the scene and the ground."""

from ecsworld.core.events import Started, StartFinished
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.scene.events import LeavingScene
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.events import CopiesChanged
from ecsworld.scene_copies.following import ReshapedChunks, is_land_final, shift_copies
from ecsworld.scene_copies.scheduling import CopyScheduler
from ecsworld.voxel.storage.store import VoxelStore

_SHARES = 6


def place_at_start(world: World, _: Started) -> None:
    world.resource(CopyScheduler).finish()


def recheck_ground(world: World, _: CopiesChanged) -> None:
    """A plan puts copies on the scene's own land, which the game's may differ from wherever either is shaped."""
    if (planner := world.resource(CopyScheduler).planner) is not None:
        landscapes = world.resource(VoxelStore).landscape, planner.land.landscape
        world.resource(ReshapedChunks).update(*(landscape.shaped_chunks() for landscape in landscapes))


def note_start(world: World, _: StartFinished) -> None:
    world.resource(SceneCopies).note_despawned(at_start=True)


def remove_copies(world: World, event: LeavingScene) -> None:
    world.resource(SceneCopies).remove_tables(event.entities)


def scene_copies(world: World, dt: float) -> None:
    scheduler, reshaped = world.resource(CopyScheduler), world.resource(ReshapedChunks)
    world.resource(SceneCopies).note_despawned()
    busy = scheduler.update(world.resource(Workers).deadline(dt, _SHARES))
    if reshaped and not busy and is_land_final(world):
        if scheduler.planner is not None:
            shift_copies(world, scheduler.planner.land, reshaped)
        reshaped.clear()
    world.resource(PendingWork)["copies"] = busy
