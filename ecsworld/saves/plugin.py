"""Keeps the world on disk. It does nothing until a world's file is opened."""

from ecsworld.core import events
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.scene.events import SceneUpdated
from ecsworld.scene_copies.events import CopiesChanged, CopiesChanging
from ecsworld.systems.saves import autosave

requires = ("ecsworld.voxels",)


def setup(app: App) -> None:
    app.on(events.Started, autosave.restore)
    app.on(events.StartFinished, autosave.note_start)
    app.on(events.PluginLeaving, autosave.record_plugin_data)
    app.on(events.PluginAdded, autosave.restore_plugin_data)
    app.on(events.PluginStarted, autosave.restore_late_player)
    app.on(events.RegisteredLate, autosave.restore_plugin_data)
    app.on(events.Stashing, autosave.record_entity_data)
    app.on(SceneUpdated, autosave.restore_entity_data)
    app.on(events.EntitiesRestored, autosave.restore_entity_data)
    app.on(CopiesChanging, autosave.note_changed_copies)
    app.on(CopiesChanged, autosave.restore_copies)
    app.on(events.Closed, autosave.save_last)
    # After the tick's changes, in a stage that also runs while the game is paused.
    app.add_system(autosave.autosave, Stage.STREAMING)
