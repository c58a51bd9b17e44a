"""The `editing` part."""

from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.editor.bindings import EDITING_KEYS
from ecsworld.editor.dropped_files import DroppedModels
from ecsworld.editor.editor import Editor, EditorInputState
from ecsworld.editor.markers import Markers
from ecsworld.systems.editor.editor_hud import editor_hud
from ecsworld.systems.editor.file_drops import file_drops
from ecsworld.systems.editor.prop_editing import prop_editing, prop_mode_aiming
from ecsworld.systems.editor.selection import selection
from ecsworld.systems.hud.hud_elements import hud_elements
from ecsworld.systems.live_reload.reloading import reloading
from ecsworld.systems.player.aiming import aiming
from ecsworld.systems.player.hotbar import hotbar
from ecsworld.systems.player.look import look
from ecsworld.systems.render.present import pictures, post_processing

requires = ("ecsworld.live_reload", "ecsworld.scene_copies", "ecsworld.player", "ecsworld.interface")


def setup(app: App) -> None:
    provide_all(app, Markers, Editor, EditorInputState, DroppedModels)
    for action, keys in EDITING_KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(file_drops, Stage.INPUT, after=(look, reloading))
    app.add_system(prop_editing, Stage.INPUT, after=file_drops, before="intent")
    app.add_system(prop_mode_aiming, Stage.UPDATE, after=aiming, before=hotbar)
    app.add_system(selection, Stage.UI, after=pictures, before=post_processing)
    app.add_system(editor_hud, Stage.UI, after=post_processing, before=hud_elements)
