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
    note_start,
    record_entity_data,
    record_plugin_data,
    restore,
    restore_entity_data,
    restore_late_player,
    restore_plugin_data,
    save_last,
)

requires = ("ecsworld.voxels",)


def setup(app: App) -> None:
    app.on(Started, restore)
    app.on(StartFinished, note_start)
    app.on(PluginLeaving, record_plugin_data)
    app.on(PluginAdded, restore_plugin_data)
    app.on(PluginStarted, restore_late_player)
    app.on(RegisteredLate, restore_plugin_data)
    app.on(Stashing, record_entity_data)
    app.on(SceneUpdated, restore_entity_data)
    app.on(EntitiesRestored, restore_entity_data)
    app.on(Closed, save_last)
    # After the tick's changes, in a stage that also runs while the game is paused.
    app.add_system(autosave, Stage.STREAMING)
