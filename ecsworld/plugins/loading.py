"""Sets up the users' plugins, each after those that it requires."""

from collections.abc import Iterable
from importlib.metadata import EntryPoint
from pathlib import Path

from ecsworld.core.app import App
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.ownership import is_user_plugin
from ecsworld.ecs.tracebacks import MODULE_PREFIX, describe, modules_in, plugin_tag_of
from ecsworld.plugins import finding
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.finding import FoundPlugin, PluginError, PluginSource
from ecsworld.plugins.importing import file_of
from ecsworld.plugins.retained_resources import RetainedResources
from ecsworld.plugins.sources import PluginSources, UserPlugin, in_order

__all__ = ["PluginSource", "describe_fault", "load_plugins"]


def load_plugins(app: App, sources: Iterable[PluginSource], personal: bool = False) -> None:
    """With personal, also those in the user's folder and in installed packages."""
    if app.world.try_resource(PluginSources) is None:
        app.add_resource(PluginSources(app))
    shelf, roster = app.resource(PluginSources), app.resource(PluginRegistry)
    found = finding.given(sources, app.plugins)
    if personal:
        try:
            found += finding.in_users_folder()
        except PluginError as error:
            _complain(app, error)
        found += finding.installed()
    plugins = [plugin for each in found if (plugin := _shelve(app, shelf, each)) is not None]
    for plugin in plugins:
        try:
            shelf.prepare(plugin)
        except Exception as error:
            _fail(app, plugin, error)
    members, cycles = in_order(plugin.member for plugin in plugins if plugin.member is not None)
    for name, cycle in cycles.items():
        _fail(app, shelf.plugins[name], cycle)
    for member in members:
        try:
            roster.add(member)
        except Exception as error:
            _fail(app, shelf.plugins[member.name], error)
            roster.restore()
    if (keepsakes := app.world.try_resource(RetainedResources)) is not None:
        keepsakes.note_first_values(roster.unannounced)
    roster.announce()


def describe_fault(error: BaseException) -> str | None:
    """The plugin, file, line and cause of an error that came from a plugin's code; None if it did not."""
    if (blame := plugin_tag_of(error)) is not None:
        return f"The plugin {blame.plugin!r} failed. {describe(error)}"
    return describe(error) if any(name.startswith(MODULE_PREFIX) for name in modules_in(error)) else None


def _shelve(app: App, shelf: PluginSources, found: FoundPlugin) -> UserPlugin | None:
    if any(_are_one(plugin.found, found) for plugin in shelf.plugins.values()):
        return None
    origins = dict.fromkeys(app.plugins, "the app") | {name: p.found.origin for name, p in shelf.plugins.items()}
    taken = next((origin for name, origin in origins.items() if name.casefold() == found.name.casefold()), None)
    if taken is not None:
        words = f"There is already a plugin called {found.name!r}, from {taken}, so the one from {found.origin}"
        _complain(app, PluginError(f"{words} cannot be loaded. Rename or remove one of them."))
    elif not is_user_plugin(found.name):
        _complain(app, PluginError(f"Rename {found.origin}: only a built-in plugin's name starts with 'ecsworld.'."))
    else:
        shelf.plugins[found.name] = UserPlugin(found)
        return shelf.plugins[found.name]
    return None


def _are_one(first: FoundPlugin, second: FoundPlugin) -> bool:
    if not isinstance(first.source, Path):
        return False
    file = finding.main_file(second.source) if isinstance(second.source, Path) else None
    if isinstance(second.source, EntryPoint) and first.name in (second.name, second.source.module):
        file = Path(file_of(second.source.module) or "")
    return file is not None and file.resolve() == finding.main_file(first.source).resolve()


def _fail(app: App, plugin: UserPlugin, error: Exception) -> None:
    plugin.waiting = True
    care = app.world.try_resource(PluginFaultHandler)
    if care is not None and care.tolerates_faults:
        care.disable(plugin.name, error)
    elif callable(plugin.found.source):
        raise error
    else:
        raise PluginError(f"The plugin {plugin.name!r} failed to load. {describe(error)}") from error


def _complain(app: App, error: PluginError) -> None:
    care = app.world.try_resource(PluginFaultHandler)
    if care is None or not care.tolerates_faults:
        raise error
    care.faults.error(str(error))
