"""The plugins of an app: adding, starting, removing and restoring them, with their dependencies."""

from collections.abc import Collection, Iterator
from functools import partial

from ecsworld.core.events import PluginAdded, PluginLeaving, PluginStarted, Started, StartFinished
from ecsworld.core.plugin_entry import PluginEntry, how_to_supply
from ecsworld.core.saved_resources import SavedResources
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import BUILT_IN, HOST, is_built_in, is_user_plugin
from ecsworld.ecs.tracebacks import tag_with_plugin
from ecsworld.ecs.world import World
from ecsworld.ecs.world_internals import WorldInternals
from ecsworld.errors import BadValueError, did_you_mean

CORE = BUILT_IN + "core"


class PluginRegistry(Collection[str]):
    """As a collection, it is the names of the running plugins."""

    def __init__(self, internals: WorldInternals, world: World) -> None:
        self.internals = internals
        self._ownership = internals.ownership
        self._world = world
        self.running: dict[str, PluginEntry] = {}
        self.removed: dict[str, PluginEntry] = {}
        self.started = False
        self.depth = 0
        """How many setup calls are running, one inside another."""
        self.restore_due = False
        """Whether a removed plugin may be due to be restored."""
        self.unannounced: list[str] = []
        """Plugins that have been set up since the last announce."""
        self.respawned: dict[Entity, str] = {}
        """The entities that adding a plugin again would spawn again, each with that plugin. They go when it does."""
        self._got_started: dict[str, bool] = {}
        """The plugins whose handlers of Started have run, and whether those registered anything."""

    def __contains__(self, name: object) -> bool:
        return name in self.running

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self.running))

    def __len__(self) -> int:
        return len(self.running)

    def add(self, entry: PluginEntry) -> None:
        """Runs a plugin's setup, and undoes its registrations if that raises. Call announce afterwards."""
        name = entry.name
        if name == HOST or name in self.running:
            raise BadValueError(f"There is already a plugin called {name!r}. Rename one of them.")
        self.running[name] = entry
        self.unannounced.append(name)
        self._ownership.disabled.discard(name)
        self._ownership.folders[name] = entry.folder
        self.depth += 1
        try:
            with self._ownership.setting_up(name), self.internals.recording_spawns() as spawns:
                try:
                    if is_user_plugin(name):
                        self._check_requirements(entry)
                    entry.setup()
                finally:
                    self.respawned.update((entity, name) for owner, entity in spawns if owner == name)
        except BaseException as error:
            self.unload(name)
            if is_user_plugin(name) and isinstance(error, Exception | SystemExit):
                error = tag_with_plugin(error, name)
            raise error
        finally:
            self.depth -= 1
        entry.has_resources = name in self.internals.resources.owners.values()
        self.removed.pop(name, None)

    def announce(self) -> None:
        """If the app has started, emits PluginAdded and Started for each new plugin."""
        while self.unannounced:
            name = self.unannounced.pop(0)
            if self.started:
                self._world.emit(PluginAdded(name))
                # A plugin gets Started once, unless its handlers register things, which a reload has undone.
                if self._got_started.get(name, True):
                    self._emit_started(name)
                    self._world.emit(PluginStarted(name))

    def start(self) -> None:
        self.started = True
        self._emit_started(None)
        self._world.emit(StartFinished())

    def with_dependents(self, name: str) -> list[str]:
        """A plugin and all that depend on it, each after its requirements."""
        known, found = {**self.removed, **self.running}, [name]
        for each in found:
            found += [other.name for other in known.values() if other.name not in found and other.needs(each)]
        return [each for each in known if each in found]

    def remove(self, name: str, replaced: bool = False) -> None:
        """Removes a plugin and its dependents, for as long as the calling plugin is running."""
        if name not in self.running and name not in self.removed:
            raise BadValueError(f"There is no plugin called {name!r}.{did_you_mean(name, self.running)}")
        if name == CORE:
            raise BadValueError(f"{CORE} stays: it holds what every other part shares.")
        remover = self._ownership.owner
        gone = self._lost_by_replacing(name) if replaced else self.with_dependents(name)
        to_remove = [each for each in gone if each != remover or each == name]
        replaced = replaced or (remover in self.running and self.running[remover].needs(name))
        for each in reversed(to_remove):
            entry = self.running.get(each) or self.removed[each]
            self.unload(each)
            self.removed = {each: entry} | self.removed
            entry.removers, entry.was_removed = entry.removers + 1, True
            entry.replaced = replaced and each == name
            if remover in self.running:
                self._ownership.on_revoke(partial(self._release, entry))

    def unload(self, name: str) -> None:
        """Undoes all of a plugin's registrations, and unloads the plugins that it added."""
        if name not in self.running:
            return
        for child in reversed([other.name for other in self.running.values() if other.parent == name]):
            self.unload(child)
        try:
            for entity in reversed([entity for entity, owner in self.respawned.items() if owner == name]):
                self.respawned.pop(entity, None)
                self._world.despawn(entity)
            if name in self.unannounced:
                self.unannounced.remove(name)
            elif self.started:
                self._world.emit(PluginLeaving(name))
        finally:
            self.running.pop(name, None)
            self._ownership.revoke(name)

    def restore(self) -> None:
        """Restores the plugins that no other plugin still removes.

        This is deferred, because a reloaded plugin will remove the same ones again.
        """
        self.restore_due = False
        for entry in list(self.removed.values()):
            if not entry.removers:
                try:
                    self.add(entry)
                except Exception as error:
                    self._ownership.fail(entry.name, error)

    def clear(self) -> None:
        while self.running:
            self._ownership.revoke(self.running.popitem()[0])

    def _check_requirements(self, entry: PluginEntry) -> None:
        available = [*self.running, *(each.name for each in self.removed.values() if each.replaced)]
        for needed in entry.requires:
            if needed.casefold() in map(str.casefold, available):
                continue
            if needed.casefold() in map(str.casefold, [*self._ownership.disabled, *self.removed]):
                state = "has been removed" if needed in self.removed else "is disabled"
                raise BadValueError(f"It requires {needed!r}, which {state}.")
            hint = f" Did you mean {BUILT_IN + needed!r}?" if BUILT_IN + needed in available else ""
            hint = hint or did_you_mean(needed, set(available) - {entry.name})
            raise BadValueError(f"It requires {needed!r}, which is not loaded.{hint} To load it, {how_to_supply()}")

    def _lost_by_replacing(self, name: str) -> list[str]:
        """A plugin, and the built-in ones that no replacement can serve: they use its internal resources."""
        known = {**self.removed, **self.running}
        users = [each for each in known if is_built_in(each) and known[each].needs(name) and known[name].has_resources]
        tied = {name}.union(*map(self.with_dependents, users))
        return [each for each in known if each in tied]

    def _release(self, entry: PluginEntry) -> None:
        entry.removers -= 1
        self.restore_due = True

    def _emit_started(self, only: str | None) -> None:
        """Emits Started, to one plugin or to all. first_time is tracked for each plugin in a saved world."""
        handlers = [entry for entry in self.internals.handlers.with_owners(Started) if only in (None, entry[0])]
        # A script may register its handlers before the parts, whose entities those must find in place.
        handlers.sort(key=lambda entry: not is_built_in(entry[0]))
        before = {name: self._ownership.registration_count(name) for name, _ in handlers}
        with self.internals.recording_spawns() as spawns:
            for name, handler in handlers:
                known = name in self._got_started or name in self._world.resource(SavedResources).known_plugins
                handler(self._world, Started(first_time=not known))
        for name in filter(self.running.__contains__, before):
            own = [entity for owner, entity in spawns if owner == name]
            if name in self._got_started or name in self._ownership.disabled:
                # They are duplicates, or come from a handler that failed and will run again.
                for entity in own:
                    self._world.despawn(entity)
            elif self.running[name].was_removed:
                self.respawned.update(dict.fromkeys(own, name))
            else:
                self._got_started[name] = self._ownership.registration_count(name) > before[name]
                self._world.resource(SavedResources).known_plugins.add(name)
