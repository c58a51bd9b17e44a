"""Keys and the mouse, as named actions; the modal screens that take them from the game; the settings file."""

from ecsworld.app import App
from ecsworld.ecs.ledger import Ledger
from ecsworld.ecs.schedule import Stage
from ecsworld.events import PluginAdded
from ecsworld.preferences.preferences import Preferences
from ecsworld.resources.bindings import KEYS
from ecsworld.resources.input import Devices, Input
from ecsworld.resources.providing import provide_all
from ecsworld.resources.time import Time
from ecsworld.systems.input import read_input
from ecsworld.systems.modal_drawing import modal_drawing
from ecsworld.systems.pause import pause
from ecsworld.systems.preferences import preferences
from ecsworld.ui.modals import Modals


def setup(app: App) -> None:
    app.resource(Devices).events.clear()  # Those from while this part was away.
    app.add_resource(Input(app.resource(Ledger), app.resource(Devices), app.resource(Time)))
    provide_all(app, Modals, Preferences)
    for action, keys in KEYS.items():
        app.resource(Input).add_action(action, *keys)
    app.add_system(read_input, Stage.INPUT, name="input")
    app.add_system(pause, Stage.INPUT, after="input")
    app.add_system(preferences, Stage.INPUT)
    app.on(PluginAdded, lambda world, _: world.resource(Modals).refresh())
    app.add_system(modal_drawing, Stage.UI)
