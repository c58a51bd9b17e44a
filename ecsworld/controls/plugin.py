"""Keys, the mouse and pads, as named actions; the modal screens that take them from the game; the settings file."""

from ecsworld.controls.analog import AnalogKeys
from ecsworld.controls.bindings import KEYS
from ecsworld.controls.modals import Modals
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.app import App
from ecsworld.core.events import PluginAdded
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.core.input import Devices, Input
from ecsworld.core.providing import provide_all
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.controls.input import read_input
from ecsworld.systems.controls.pause import pause
from ecsworld.systems.controls.preferences import preferences, reload_preferences


def setup(app: App) -> None:
    app.resource(Devices).events.clear()  # Those from while this part was away.
    app.add_resource(Input(app.resource(Ownership), app.resource(Devices), app.resource(Time), app.resource(Screen)))
    provide_all(app, AnalogKeys, Modals, Preferences)
    for action, keys in KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(read_input, Stage.INPUT, name="input")
    app.add_system(pause, Stage.INPUT, after="input")
    app.add_system(preferences, Stage.INPUT)
    app.on(FilesChanged, reload_preferences)
    app.on(PluginAdded, lambda world, _: world.resource(Modals).repaint())
