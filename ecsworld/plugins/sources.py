"""The users' plugins that an app was given, running or not, and the imported versions of their code."""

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
from ecsworld.core.plugin_entry import PluginEntry, checked_requirements, folder_of, requirements_of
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
    last_tried: PluginVersion | None = None
    """The newest version, which may have failed to import."""
    entry: PluginEntry | None = None
    """Its setup function and requirements, once it is imported."""
    modules: list[str] = field(default_factory=list)
    """The names of all its versions' modules, since an instance of any one's classes may still exist."""
    waiting: bool = False
    """Whether it is due a reload, or has failed one that a change to another plugin might fix."""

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
        """Imports it, unless that has been done. An error is tagged with this plugin."""
        try:
            plugin.entry = plugin.entry or self._make_entry(plugin)
        except (Exception, SystemExit) as error:
            self.forget(plugin)
            error = tag_with_plugin(self._with_hint(error, plugin), plugin.name)
            raise error
        return plugin.entry

    def forget(self, plugin: UserPlugin) -> None:
        """Drops its modules, so that the next prepare imports it again."""
        if plugin.version is not None:
            plugin.version.drop()
        plugin.version = plugin.entry = None

    def watch_files(self, plugin: UserPlugin) -> None:
        """Called on every tick, since a function may import more of its package."""
        watcher = self._app.world.try_resource(FileWatcher)
        if watcher is not None and plugin.last_tried is not None and plugin.path is not None:
            files = [*plugin.last_tried.files, *(plugin.version.files if plugin.version else ())]
            # A plugin that failed may be missing a file, whose arrival changes its folder.
            folders = [file.parent for file in files if plugin.waiting and file != plugin.path]
            watcher.watch(plugin, [*files, *folders], plugin.last_tried.read_at)

    def owner_of(self, module: str) -> UserPlugin | None:
        inside = f"{module}."
        owners = (p for p in self.plugins.values() if any(inside.startswith(f"{root}.") for root in p.modules))
        return next(owners, None)

    def close(self) -> None:
        for plugin in self.plugins.values():
            self.forget(plugin)

    def _make_entry(self, plugin: UserPlugin) -> PluginEntry:
        source = plugin.found.source
        loaded = sys.modules[self._module(plugin, source)] if isinstance(source, Path) else source
        if isinstance(loaded, EntryPoint):
            plugin.modules, loaded = [loaded.module], loaded.load()
        is_module = isinstance(loaded, ModuleType)
        setup = getattr(loaded, "setup", None) if is_module else loaded
        if not callable(setup):
            raise PluginError(f"{plugin.found.origin} has no setup(app) function, which a plugin needs.")
        require_arguments(setup, "A plugin's setup", "app")
        needs = checked_requirements(getattr(loaded, "requires", ())) if is_module else requirements_of(setup)
        # A plugin that it imports is a requirement too. The list is shared, since a function may import one later.
        uses = plugin.version.uses if plugin.version else []
        uses += [name for name in needs if name not in uses]
        return PluginEntry(plugin.name, partial(setup, self._app), uses, folder=folder_of(loaded))

    def _module(self, plugin: UserPlugin, path: Path) -> str:
        if plugin.version is not None:
            return plugin.version.module
        # A test that has imported the plugin must get its own component classes back, not copies.
        known = None if plugin.modules else imported_as(path)
        version = plugin.version = plugin.last_tried = PluginVersion(plugin.name, self._find_plugin, known)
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
        """The module of the plugin that `import name` means. An ordinary module of that name comes first."""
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

    def _with_hint(self, error: Exception | SystemExit, plugin: UserPlugin) -> Exception | SystemExit:
        if isinstance(error, ModuleNotFoundError) and plugin.path is not None and error.name:
            sibling = main_file(plugin.path).with_name(f"{error.name.partition('.')[0]}.py")
            if sibling.is_file():
                fix = f"write `from . import {sibling.stem}`" if plugin.path.is_dir() else "make the two a package"
                message = f"It imports {sibling.name}, which is not loaded. Pass that with --plugin too, or {fix}."
                return PluginError(message).with_traceback(error.__traceback__)
        if isinstance(error, ImportError) and error.name in _PUBLIC and (wanted := _MISSING_NAME.match(str(error))):
            message = f"{error.name} has no {wanted[1]}.{_import_hint(wanted[1])}"
            return PluginError(message).with_traceback(error.__traceback__)
        return error


def _import_hint(name: str) -> str:
    modules = {each: module for module in _PUBLIC for each in sys.modules[module].__all__}
    return f" Write `from {modules[name]} import {name}`." if name in modules else did_you_mean(name, modules)


def in_order(entries: Iterable[PluginEntry]) -> tuple[list[PluginEntry], dict[str, PluginError]]:
    """As given, except that what one requires is pulled ahead of it. Those in a cycle get an error instead."""
    by_name = {entry.name.casefold(): entry for entry in entries}
    order: list[PluginEntry] = []
    cycles: dict[str, PluginError] = {}

    def place(entry: PluginEntry, waiting: list[PluginEntry]) -> None:
        if entry in waiting:
            names = [each.name for each in (*waiting[waiting.index(entry) :], entry)]
            message = f"These plugins require each other: {' -> '.join(names)}. Move what they share into another."
            cycles.update({name: PluginError(message) for name in names})
        elif entry not in order:
            for needed in entry.requires:
                if needed.casefold() in by_name:
                    place(by_name[needed.casefold()], [*waiting, entry])
            order.append(entry)

    for entry in by_name.values():
        place(entry, [])
    return [entry for entry in order if entry.name not in cycles], cycles
