"""The built-in plugins that change a scene while it runs."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.editing.dropping import Drops
from ecsworld.editing.editor import Editor
from ecsworld.editing.live_models import LiveModels
from ecsworld.editing.live_scene import LiveScene
from ecsworld.editing.live_sky import LiveSky
from ecsworld.events import Started
from ecsworld.resources.input import Input
from ecsworld.resources.providing import provide_all
from ecsworld.systems.editor_hud import editor_hud
from ecsworld.systems.file_drops import file_drops
from ecsworld.systems.prop_editing import Handling, no_block_aim, prop_editing
from ecsworld.systems.reloading import model_watching, reloading, start_watching
from ecsworld.systems.selection import selection

EDITING_KEYS = {
    "prop_mode": ("tab",),
    "carry": ("mouse_left",),
    "put_back": ("mouse_right",),
    "nudge_away": ("i",),
    "nudge_left": ("j",),
    "nudge_nearer": ("k",),
    "nudge_right": ("l",),
    "nudge_down": ("u", "pagedown"),
    "nudge_up": ("o", "pageup"),
    "turn_left": ("q", "wheel_up"),
    "turn_right": ("e", "wheel_down"),
    "shrink": ("minus",),
    "grow": ("equal",),
    "duplicate": ("c",),
    "delete": ("x", "delete", "backspace"),
    "undo": ("z",),
    "redo": ("y",),
    "save": ("s",),
    "modifier": ("ctrl",),
    "reverse": ("shift",),
    "switch_window": ("alt",),
}


def live_reload(app: App) -> None:
    provide_all(app, LiveScene, LiveModels, LiveSky)
    app.on(Started, start_watching)
    app.add_system(reloading, Stage.INPUT)
    app.add_system(model_watching, Stage.TRANSFORM, after="props")


def editing(app: App) -> None:
    live_reload(app)
    prop_mode(app)


def prop_mode(app: App) -> None:
    provide_all(app, Editor, Drops)
    app.add_resource(Handling())
    for action, keys in EDITING_KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(file_drops, Stage.INPUT, after=("look", reloading))
    app.add_system(prop_editing, Stage.INPUT, after=file_drops)
    app.add_system(no_block_aim, Stage.UPDATE, after="aiming", before="hotbar")
    app.add_system(selection, Stage.UI, after="pictures", before="post_processing")
    app.add_system(editor_hud, Stage.UI, after="post_processing", before="present")
