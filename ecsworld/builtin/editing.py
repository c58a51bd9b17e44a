"""Prop mode, and models dropped on the window."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.editing.dropping import Drops
from ecsworld.editing.editor import Editor
from ecsworld.resources.bindings import EDITING_KEYS
from ecsworld.resources.input import Input
from ecsworld.resources.providing import provide_all
from ecsworld.systems.aiming import aiming
from ecsworld.systems.editor_hud import editor_hud
from ecsworld.systems.file_drops import file_drops
from ecsworld.systems.hotbar import hotbar
from ecsworld.systems.hud_elements import hud_elements
from ecsworld.systems.look import look
from ecsworld.systems.pictures import pictures
from ecsworld.systems.present import post_processing
from ecsworld.systems.prop_editing import Handling, prop_editing, prop_mode_aiming
from ecsworld.systems.reloading import reloading
from ecsworld.systems.selection import selection

requires = ("ecsworld.live_reload", "ecsworld.player", "ecsworld.interface")


def setup(app: App) -> None:
    provide_all(app, Editor, Drops)
    app.add_resource(Handling())
    for action, keys in EDITING_KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(file_drops, Stage.INPUT, after=(look, reloading))
    app.add_system(prop_editing, Stage.INPUT, after=file_drops)
    app.add_system(prop_mode_aiming, Stage.UPDATE, after=aiming, before=hotbar)
    app.add_system(selection, Stage.UI, after=pictures, before=post_processing)
    app.add_system(editor_hud, Stage.UI, after=post_processing, before=hud_elements)
