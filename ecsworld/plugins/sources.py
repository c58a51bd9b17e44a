"""The users' plugins that an app was given, running or not, and their code."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType

from ecsworld.core.app import App
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.plugin_entry import PluginEntry, checked_needs, folder_of, needs_of
from ecsworld.ecs.signatures import require_arguments
from ecsworld.ecs.tracebacks import tag_with_plugin
from ecsworld.errors import did_you_mean
from ecsworld.plugins.finding import FoundPlugin, PluginError, main_file
from ecsworld.plugins.importing import PluginVersion, file_of, imported_as, modules_under

_PUBLIC = ("ecsworld", "ecsworld.components")
_MISSING_NAME = re.compile(r"cannot import name '(\w+)'")


@dataclass(eq=False, slots=True)
class UserPlugin:
    found: FoundPlugin
    version: PluginVersion | None = None
    tried: PluginVersion | None = None
    """The newest, which may have failed."""
    member: PluginEntry | None = None
    """What its version offers, ready to be set up."""
    modules: list[str] = field(default_factory=list)
    """The names of all its versions' modules, since an instance of any one's classes may still be about."""
    waiting: bool = False
    """Whether a change to another plugin might let its files be loaded as they are."""

    @property
    def name(self) -> str:
        return self.found.name

    @property
    def path(self) -> Path | None:
        return self.found.source if isinstance(self.found.source, Path) else None


class PluginSources:
    def __init__(self, app: App) -> None:
        self._app = app
        self.plugins: dict[str, UserPlugin] = {}
        self._importable: dict[str, bool] = {}

    def prepare(self, plugin: UserPlugin) -> PluginEntry:
        """Imports it, unless that has been done. What it raises is marked as this plugin's fault."""
        try:
            plugin.member = plugin.member or self._member(plugin)
        except (Exception, SystemExit) as error:
            self.forget(plugin)
            error = tag_with_plugin(self._explained(error, plugin), plugin.name)
            raise error
        return plugin.member

    def forget(self, plugin: UserPlugin) -> None:
        """The next prepare imports it afresh."""
        if plugin.version is not None:
            plugin.version.drop()
        plugin.version = plugin.member = None

    def watch_files(self, plugin: UserPlugin) -> None:
        """Called on every tick, since a function may import more of its package."""
        watcher = self._app.world.try_resource(FileWatcher)
        if watcher is not None and plugin.tried is not None and plugin.path is not None:
            files = [*plugin.tried.files, *(plugin.version.files if plugin.version else ())]
            # A plugin that failed may be missing a file, whose arrival changes its folder.
            folders = [file.parent for file in files if plugin.waiting and file != plugin.path]
            watcher.watch(plugin, [*files, *folders], plugin.tried.read_at)

    def owner_of(self, module: str) -> UserPlugin | None:
        inside = f"{module}."
        owners = (p for p in self.plugins.values() if any(inside.startswith(f"{root}.") for root in p.modules))
        return next(owners, None)

    def close(self) -> None:
        for plugin in self.plugins.values():
            self.forget(plugin)

    def _member(self, plugin: UserPlugin) -> PluginEntry:
        source = plugin.found.source
        loaded = sys.modules[self._module(plugin, source)] if isinstance(source, Path) else source
        if isinstance(loaded, EntryPoint):
            plugin.modules, loaded = [loaded.module], loaded.load()
        setup = getattr(loaded, "setup", None) if isinstance(loaded, ModuleType) else loaded
        if not callable(setup):
            raise PluginError(f"{plugin.found.origin} has no setup(app) function, which a plugin needs.")
        require_arguments(setup, "A plugin's setup", "app")
        needs = checked_needs(getattr(loaded, "requires", ())) if isinstance(loaded, ModuleType) else needs_of(setup)
        # What it imports it needs, even if that happens later, inside a function.
        uses = plugin.version.uses if plugin.version else []
        uses += [name for name in needs if name not in uses]
        return PluginEntry(plugin.name, partial(setup, self._app), uses, folder=folder_of(loaded))

    def _module(self, plugin: UserPlugin, path: Path) -> str:
        if plugin.version is not None:
            return plugin.version.module
        # A test that has imported the plugin must get its own component classes back, not copies.
        known = None if plugin.modules else imported_as(path)
        version = plugin.version = plugin.tried = PluginVersion(plugin.name, self._find_plugin, known)
        plugin.modules.append(version.module)
        try:
            if known is None:
                version.run(path)
            else:
                files = (getattr(sys.modules[name], "__file__", None) for name in modules_under(known))
                version.files += [Path(file) for file in files if file]
        except BaseException:
            self.forget(plugin)
            raise
        finally:
            self.watch_files(plugin)
        return version.module

    def _find_plugin(self, name: str) -> str | None:
        """A plugin answers to an import only where no other module would."""
        plugin = self.plugins.get(name)
        if plugin is None or plugin.path is None:
            return None
        if name not in self._importable:
            other = file_of(name)
            self._importable[name] = other is None or Path(other).resolve() == main_file(plugin.path).resolve()
        if not self._importable[name]:
            return None
        try:
            return self._module(plugin, plugin.path)
        except (Exception, SystemExit) as error:
            raise PluginError(f"It imports the plugin {name!r}, which cannot be loaded.") from error

    def _explained(self, error: Exception | SystemExit, plugin: UserPlugin) -> Exception | SystemExit:
        if isinstance(error, ModuleNotFoundError) and plugin.path is not None and error.name:
            beside = main_file(plugin.path).with_name(f"{error.name.partition('.')[0]}.py")
            if beside.is_file():
                way = f"write `from . import {beside.stem}`" if plugin.path.is_dir() else "make the two a package"
                message = f"It imports {beside.name}, which is not loaded. Pass that with --plugin too, or {way}."
                return PluginError(message).with_traceback(error.__traceback__)
        if isinstance(error, ImportError) and error.name in _PUBLIC and (wanted := _MISSING_NAME.match(str(error))):
            message = f"{error.name} has no {wanted[1]}.{_way_to(wanted[1])}"
            return PluginError(message).with_traceback(error.__traceback__)
        return error


def _way_to(name: str) -> str:
    homes = {each: module for module in _PUBLIC for each in sys.modules[module].__all__}
    return f" Write `from {homes[name]} import {name}`." if name in homes else did_you_mean(name, homes)


def in_order(members: Iterable[PluginEntry]) -> tuple[list[PluginEntry], dict[str, PluginError]]:
    """As given, except that what one requires is pulled ahead of it. Those in a cycle get an error instead."""
    by_name = {member.name.casefold(): member for member in members}
    order: list[PluginEntry] = []
    cycles: dict[str, PluginError] = {}

    def place(member: PluginEntry, waiting: list[PluginEntry]) -> None:
        if member in waiting:
            names = [each.name for each in (*waiting[waiting.index(member) :], member)]
            message = f"These plugins require each other: {' -> '.join(names)}. Move what they share into another."
            cycles.update({name: PluginError(message) for name in names})
        elif member not in order:
            for needed in member.requires:
                if needed.casefold() in by_name:
                    place(by_name[needed.casefold()], [*waiting, member])
            order.append(member)

    for member in by_name.values():
        place(member, [])
    return [member for member in order if member.name not in cycles], cycles
