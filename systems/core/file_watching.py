"""Emits FilesChanged. It runs while the game is paused too: that is when the user is in their editor."""

from ecsworld.core.file_watcher import FileWatcher
from ecsworld.ecs.world import World


def file_watching(world: World, dt: float) -> None:
    for event in world.resource(FileWatcher).poll(dt):
        world.emit(event)
