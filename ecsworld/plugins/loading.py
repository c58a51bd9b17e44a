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


def load_plugins(app: App, given: Iterable[PluginSource], personal: bool = False) -> None:
    """With personal, it also loads those in the user's folder and in installed packages."""
    if app.world.try_resource(PluginSources) is None:
        app.add_resource(PluginSources(app))
    sources, registry = app.resource(PluginSources), app.resource(PluginRegistry)
    found = finding.given(given, app.plugins)
    if personal:
        try:
            found += finding.in_users_folder()
        except PluginError as error:
            _report(app, error)
        found += finding.installed()
    plugins = [plugin for each in found if (plugin := _add_source(app, sources, each)) is not None]
    for plugin in plugins:
        try:
            sources.prepare(plugin)
        except Exception as error:
            _fail(app, plugin, error)
    entries, cycles = in_order(plugin.entry for plugin in plugins if plugin.entry is not None)
    for name, cycle in cycles.items():
        _fail(app, sources.plugins[name], cycle)
    for entry in entries:
        try:
            registry.add(entry)
        except Exception as error:
            _fail(app, sources.plugins[entry.name], error)
            registry.restore()
    if (retained := app.world.try_resource(RetainedResources)) is not None:
        retained.record_initial_values(registry.unannounced)
    registry.announce()


def describe_fault(error: BaseException) -> str | None:
    """The plugin, file, line and cause of an error that came from a plugin's code; None if it did not."""
    if (tag := plugin_tag_of(error)) is not None:
        return f"The plugin {tag.plugin!r} failed. {describe(error)}"
    return describe(error) if any(name.startswith(MODULE_PREFIX) for name in modules_in(error)) else None


def _add_source(app: App, sources: PluginSources, found: FoundPlugin) -> UserPlugin | None:
    if any(_is_same_plugin(plugin.found, found) for plugin in sources.plugins.values()):
        return None
    origins = dict.fromkeys(app.plugins, "the app") | {name: p.found.origin for name, p in sources.plugins.items()}
    taken = next((origin for name, origin in origins.items() if name.casefold() == found.name.casefold()), None)
    if taken is not None:
        clash = f"There is already a plugin called {found.name!r}, from {taken}, so the one from {found.origin}"
        _report(app, PluginError(f"{clash} cannot be loaded. Rename or remove one of them."))
    elif not is_user_plugin(found.name):
        _report(app, PluginError(f"Rename {found.origin}: only a built-in plugin's name starts with 'ecsworld.'."))
    else:
        sources.plugins[found.name] = UserPlugin(found)
        return sources.plugins[found.name]
    return None


def _is_same_plugin(first: FoundPlugin, second: FoundPlugin) -> bool:
    if not isinstance(first.source, Path):
        return False
    file = finding.main_file(second.source) if isinstance(second.source, Path) else None
    if isinstance(second.source, EntryPoint) and first.name in (second.name, second.source.module):
        file = Path(file_of(second.source.module) or "")
    return file is not None and file.resolve() == finding.main_file(first.source).resolve()


def _fail(app: App, plugin: UserPlugin, error: Exception) -> None:
    plugin.waiting = True
    handler = app.world.try_resource(PluginFaultHandler)
    if handler is not None and handler.tolerates_faults:
        handler.disable(plugin.name, error)
    elif callable(plugin.found.source):
        raise error
    else:
        raise PluginError(f"The plugin {plugin.name!r} failed to load. {describe(error)}") from error


def _report(app: App, error: PluginError) -> None:
    handler = app.world.try_resource(PluginFaultHandler)
    if handler is None or not handler.tolerates_faults:
        raise error
    handler.faults.error(str(error))
