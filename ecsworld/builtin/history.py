"""Undo and redo of building."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.events import BlocksEdited
from ecsworld.resources.history import History
from ecsworld.resources.input import Input
from ecsworld.systems.aiming import aiming
from ecsworld.systems.history import UndoKeys, record_building, undo_keys

requires = ("ecsworld.player",)


def setup(app: App) -> None:
    app.provide(History, History)
    app.add_resource(UndoKeys())
    app.resource(Input).add_action("undo", "z")
    app.resource(Input).add_action("redo", "y")
    app.on(BlocksEdited, record_building)
    app.add_system(undo_keys, Stage.UPDATE, before=aiming)
