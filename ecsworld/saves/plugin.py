"""Keeps the world on disk. It does nothing until a world's file is opened."""

from ecsworld.core.app import App
from ecsworld.core.events import (
    Closed,
    EntitiesRestored,
    PluginAdded,
    PluginLeaving,
    PluginStarted,
    RegisteredLate,
    Started,
    StartFinished,
    Stashing,
)
from ecsworld.ecs.schedule import Stage
from ecsworld.scene.events import SceneUpdated
from ecsworld.systems.saves.autosave import (
    autosave,
    keep_entity_data,
    keep_plugin_data,
    note_start,
    restore,
    restore_late_player,
    return_entity_data,
    return_plugin_data,
    save_last,
)

requires = ("ecsworld.voxels",)


def setup(app: App) -> None:
    app.on(Started, restore)
    app.on(StartFinished, note_start)
    app.on(PluginLeaving, keep_plugin_data)
    app.on(PluginAdded, return_plugin_data)
    app.on(PluginStarted, restore_late_player)
    app.on(RegisteredLate, return_plugin_data)
    app.on(Stashing, keep_entity_data)
    app.on(SceneUpdated, return_entity_data)
    app.on(EntitiesRestored, return_entity_data)
    app.on(Closed, save_last)
    # After the tick's changes, in a stage that also runs while the game is paused.
    app.add_system(autosave, Stage.STREAMING)
