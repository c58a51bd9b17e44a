"""Undo and redo of building."""

from ecsworld.blocks.events import BlockAboutToBeUsed, BlockEdit, BlocksAboutToChange
from ecsworld.core.app import App
from ecsworld.core.events import Closing, PluginLeaving, Saving
from ecsworld.core.input import Input
from ecsworld.ecs.schedule import Stage
from ecsworld.history.history import History
from ecsworld.history.jobs import EditJobs
from ecsworld.history.key_repeat import UndoKeyRepeat
from ecsworld.systems.history.history import record_building, undo_keys
from ecsworld.systems.history.jobs import edit_jobs, finish_before_saving, finish_jobs, protect_edited_boxes
from ecsworld.systems.player.aiming import aiming

requires = ("ecsworld.player",)


def setup(app: App) -> None:
    app.provide(History, History)
    app.add_resource(UndoKeyRepeat())
    app.resource(Input).add_action("undo", "z")
    app.resource(Input).add_action("redo", "y")
    app.on(BlocksAboutToChange, record_building)
    app.add_system(undo_keys, Stage.UPDATE, before=aiming)

    app.provide(EditJobs, EditJobs)
    # In a stage that also runs while the game is paused.
    app.add_system(edit_jobs, Stage.STREAMING, after="autosave")
    app.on(BlockEdit, protect_edited_boxes)
    app.on(BlockAboutToBeUsed, protect_edited_boxes)
    app.on(Saving, finish_before_saving)
    app.on(Closing, finish_jobs)
    app.on(PluginLeaving, finish_jobs)
