"""Writes the player's choices to the settings file, and follows edits to it."""

from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.ecs.world import World


def preferences(world: World, dt: float) -> None:
    world.resource(Preferences).write_when_due(dt)


def reload_preferences(world: World, event: FilesChanged) -> None:
    if event.key is Preferences:
        world.resource(Preferences).reload()
