"""The resources that every other part shares."""

from ecsworld.core.app import App
from ecsworld.core.autosave_hold import AutosaveHold
from ecsworld.core.daytime import Daytime
from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.game_mode import GameMode
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.providing import provide_all
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.core.sky import Sky
from ecsworld.core.start_options import StartOptions
from ecsworld.core.stash import EntityStash
from ecsworld.core.workers import Workers
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.systems.core.file_watching import file_watching
from ecsworld.systems.core.messages import message_timeout


def setup(app: App) -> None:
    app.add_resource(AutosaveHold())
    app.add_resource(Hud(app.resource(Ownership)))
    provide_all(app, Settings, StartOptions, Daytime, GameMode, Sky, Screen, Devices, PendingWork, Faults)
    provide_all(app, FileWatcher, Workers, KeptFields, EntityStash)
    app.resource(PluginRegistry).internals.on_replace = app.resource(KeptFields).move
    app.add_system(file_watching, Stage.INPUT)
    app.add_system(message_timeout, Stage.TRANSFORM)
