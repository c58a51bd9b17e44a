"""Steps for tests that write plugins, and edit them while they run."""

import importlib
import textwrap

from ecsworld import App, Hud
from ecsworld.core.file_watcher import POLL_INTERVAL
from ecsworld.plugins.loading import load_plugins
from ecsworld.plugins.sources import PluginSources

HEAD = (
    "import enum, sys; from dataclasses import dataclass, field; from ecsworld import *;"
    " from ecsworld.core.events import *; from ecsworld.components import *"
)


def write(folder, files):
    """Each text gets the usual imports on its first line, so it should start with a line break."""
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        text = textwrap.dedent(text)
        (folder / name).write_text(HEAD + text if text.startswith("\n") else text, encoding="utf-8")


class Notes(list):
    """A plugin gets this with app.notes, and writes down what happens to it."""

    def take(self):
        taken, self[:] = list(self), []
        return taken


class PluginApp:
    """An app that forgives faults, as a game in a window does, and has nothing else."""

    def __init__(self, folder, files, personal=False):
        self.folder, self.app = folder, App()
        self.world = self.app.world
        self.notes = self.app.notes = Notes()
        for part, feature in (("core", "core"), ("plugin_care", "plugins")):
            self.app.add_plugin(importlib.import_module(f"ecsworld.{feature}.plugin").setup, f"ecsworld.{part}")
        write(folder, files)
        load_plugins(self.app, [folder] if files else [], personal)
        self.app.start()

    @property
    def plugins(self):
        return [name for name in self.app.plugins if not name.startswith("ecsworld.")]

    @property
    def shown(self):
        return shown(self.world)

    def tick(self):
        """Returns what was noted in it."""
        self.notes.clear()
        self.app.tick()
        return self.notes.take()

    def save(self, files):
        """Returns what was noted until the game had looked at them, with no update run."""
        write(self.folder, files)
        self.notes.clear()
        poll_files(self.app)
        return self.notes.take()

    def module(self, name):
        return module(self.world, name)


def poll_files(app):
    from ecsworld import Stage

    for _ in range(3):
        app.run_stages(Stage.INPUT, Stage.INPUT, POLL_INTERVAL)


def shown(world):
    return "\n".join(message.text for message in world.resource(Hud).messages if message.pinned)


def module(world, name):
    return importlib.import_module(world.resource(PluginSources).plugins[name].version.module)
