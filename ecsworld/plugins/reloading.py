"""Hot-reloads a changed plugin, with the plugins that depend on it. If that fails, the old versions stay."""

from dataclasses import dataclass, field
from functools import partial

from ecsworld.core.hud import Hud
from ecsworld.core.plugin_entry import PluginEntry
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import HOST, Ownership
from ecsworld.ecs.schedule import Schedule
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.tracebacks import describe, plugin_tag_of
from ecsworld.ecs.world import World
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.finding import main_file
from ecsworld.plugins.migration import InstanceMigrator
from ecsworld.plugins.retained_resources import RetainedResources, Step
from ecsworld.plugins.scene_components import rebuild_components
from ecsworld.plugins.sources import PluginSources, UserPlugin, in_order
from ecsworld.serialization.kept_fields import KeptFields

SHOWN_FOR = 2.5


@dataclass(eq=False)
class Reloader:
    _world: World
    _ownership: Ownership
    _registry: PluginRegistry
    _fault_handler: PluginFaultHandler
    _retained: RetainedResources
    changed: list[UserPlugin] = field(default_factory=list)
    """The plugins whose files have changed since the last update."""

    def update(self) -> None:
        if (sources := self._world.try_resource(PluginSources)) is None:
            return
        for plugin in sources.plugins.values():
            sources.watch_files(plugin)
        # While an editor has moved one aside, there is nothing to load.
        saved = [plugin for plugin in self.changed if plugin.path is not None and main_file(plugin.path).is_file()]
        self.changed.clear()
        for plugin in saved:
            plugin.waiting = True
        # A save, and then each success, may be what another was waiting for.
        progress = bool(saved)
        while progress:
            progress = False
            for name in dict.fromkeys([*self._registry, *sources.plugins]):
                if name in sources.plugins and sources.plugins[name].waiting and name not in self._registry.removed:
                    with self._ownership.as_owner(HOST):
                        progress |= self._reload(sources, sources.plugins[name])

    def _reload(self, sources: PluginSources, plugin: UserPlugin) -> bool:
        running = self._registry.running
        affected = {name: running[name] for name in self._registry.with_dependents(plugin.name) if name in running}
        # A plugin that another has added comes back through that one's setup.
        old = [entry for entry in affected.values() if entry.parent not in affected]
        plugins = [sources.plugins[name] for name in dict.fromkeys([plugin.name, *affected]) if name in sources.plugins]
        before = [(each, each.version, each.entry) for each in plugins]
        for each in plugins:
            each.version = each.entry = None
        try:
            prepared = [sources.prepare(each) for each in plugins]
            new, cycles = in_order([*prepared, *(entry for entry in old if entry.name not in sources.plugins)])
            if cycles:
                raise next(iter(cycles.values()))
            for entry in reversed(old):
                self._registry.unload(entry.name)
            migrator, steps = self._set_up_all(new, sources)
        except Exception as error:
            for each, version, entry_before in before:
                sources.forget(each)
                each.version, each.entry = version, entry_before
            self._roll_back([entry for entry in old if entry.name not in self._registry], sources)
            self._report_failure(plugin.name, error)
            return False
        for each, version, _ in before:
            each.waiting = False
            if version is not None:
                version.drop()
        for name in set(self._registry.unannounced) - self._ownership.disabled:
            self._fault_handler.clear_message(name)
        self._world.resource(Hud).say(f"Reloaded {', '.join(entry.name for entry in new)}", SHOWN_FOR)
        self._finish(migrator, steps)
        return True

    def _set_up_all(self, entries: list[PluginEntry], sources: PluginSources) -> tuple[InstanceMigrator, list[Step]]:
        """Sets up all of them, or none. The returned steps migrate the game's data to the new classes."""
        internals = self._registry.internals
        try:
            for entry in entries:
                self._registry.add(entry)
            self._world.resource(Schedule).resolve()
            migrator = _make_migrator(sources, self._registry.unannounced, self._world.resource(KeptFields))
            steps = self._retained.plan(self._registry.unannounced, migrator)
            kinds = [kind for kind in internals.store.holders if migrator.class_for(kind) is not kind]
            held: list[tuple[Entity, tuple[object]]] = []
            for kind in kinds:
                held += self._world.query(kind)
            changes = [(entity, component, migrator.migrate(component)) for entity, (component,) in held]
            for _, (timer,) in self._world.query(DelayedEvent):
                steps.append(partial(setattr, timer, "event", migrator.migrate(timer.event)))
            for entity, stashed in self._world.resource(EntityStash).by_entity.items():
                migrated = list(map(migrator.migrate, stashed.entities[entity]))
                steps.append(partial(stashed.entities.__setitem__, entity, migrated))
        except Exception:
            for entry in reversed(entries):
                self._registry.unload(entry.name)
            raise
        return migrator, [*steps, partial(internals.swap, changes)]

    def _finish(self, migrator: InstanceMigrator, steps: list[Step]) -> None:
        added = list(self._registry.unannounced)
        for step in steps:
            step()
        self._registry.announce()
        try:
            # Again, for resources that were registered in a handler of Started.
            for step in self._retained.plan(added, migrator):
                step()
            rebuild_components(self._world, migrator)
            migrator.forget_old_objects()
        except Exception as error:
            self._fault_handler.disable(added[0], error)

    def _roll_back(self, entries: list[PluginEntry], sources: PluginSources) -> None:
        if entries:
            try:
                migrator, steps = self._set_up_all(entries, sources)
            except Exception as error:
                for entry in entries:
                    self._fault_handler.disable(entry.name, error)
            else:
                self._finish(migrator, steps)

    def _report_failure(self, name: str, error: Exception) -> None:
        if name not in self._registry:
            self._fault_handler.disable(name, error)
            return
        tag = plugin_tag_of(error)
        because = f", because of {tag.plugin!r}" if tag and tag.plugin != name else ""
        message = f"The plugin {name!r} keeps its old version{because}. {describe(error)}"
        self._fault_handler.pin_message(name, message, error)


def _make_migrator(sources: PluginSources, added: list[str], kept: KeptFields) -> InstanceMigrator:
    """It covers every plugin, since a disabled one may hold objects of another that has been reloaded since."""
    versions = [(each, each.version.module) for each in sources.plugins.values() if each.version is not None]
    moves = [(each.name, old, new) for each, new in versions for old in each.modules]
    return InstanceMigrator({old: new for name, old, new in moves if old != new or name in added}, kept)
