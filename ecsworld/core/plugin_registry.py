"""The plugins of an app: which are running, which need which, and their comings and goings."""

from collections.abc import Collection, Iterator
from functools import partial

from ecsworld.core.events import PluginAdded, PluginLeaving, PluginStarted, Started, StartFinished
from ecsworld.core.plugin_entry import PluginEntry, how_to_supply
from ecsworld.core.saved_resources import SavedResources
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
        """How many setups are under way."""
        self.unsettled = False
        self.unannounced: list[str] = []
        self._greeted: dict[str, bool] = {}
        """The plugins whose handlers of Started have run, and whether those registered anything."""

    def __contains__(self, name: object) -> bool:
        return name in self.running

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self.running))

    def __len__(self) -> int:
        return len(self.running)

    def add(self, member: PluginEntry) -> None:
        """Runs its setup, and takes it all back if that raises. announce must follow."""
        name = member.name
        if name == HOST or name in self.running:
            raise BadValueError(f"There is already a plugin called {name!r}. Rename one of them.")
        self.running[name] = member
        self.unannounced.append(name)
        self._ownership.disabled.discard(name)
        self._ownership.folders[name] = member.folder
        self.depth += 1
        try:
            with self._ownership.setting_up(name), self.internals.noting_spawns() as spawns:
                try:
                    if is_user_plugin(name):
                        self.check_needs(name, member.requires)
                    member.setup()
                finally:
                    member.spawned = [entity for owner, entity in spawns if owner == name]
        except BaseException as error:
            self.take_out(name)
            if is_user_plugin(name) and isinstance(error, Exception | SystemExit):
                error = tag_with_plugin(error, name)
            raise error
        finally:
            self.depth -= 1
        member.has_resources = name in self.internals.resources.owners.values()
        self.removed.pop(name, None)

    def check_needs(self, name: str, requires: Collection[str], coming: Collection[str] = ()) -> None:
        there = [*self.running, *coming, *(each.name for each in self.removed.values() if each.replaced)]
        for needed in requires:
            if needed.casefold() in map(str.casefold, there):
                continue
            if needed.casefold() in map(str.casefold, [*self._ownership.disabled, *self.removed]):
                state = "has been removed" if needed in self.removed else "is disabled"
                raise BadValueError(f"It requires {needed!r}, which {state}.")
            hint = f" Did you mean {BUILT_IN + needed!r}?" if BUILT_IN + needed in there else ""
            hint = hint or did_you_mean(needed, set(there) - {name})
            raise BadValueError(f"It requires {needed!r}, which is not loaded.{hint} To load it, {how_to_supply()}")

    def announce(self) -> None:
        """Tells a running game of the plugins that have been added."""
        while self.unannounced:
            name = self.unannounced.pop(0)
            if self.started:
                self._world.emit(PluginAdded(name))
                # Started comes once, unless the plugin registers things there, which it would now lack.
                if self._greeted.get(name, True):
                    self._greet(name)
                    self._world.emit(PluginStarted(name))

    def start(self) -> None:
        self.started = True
        self._greet(None)
        self._world.emit(StartFinished())

    def family(self, name: str) -> list[str]:
        """A plugin and those that cannot do without it, each after what it needs."""
        known, found = {**self.removed, **self.running}, [name]
        for each in found:
            found += [other.name for other in known.values() if other.name not in found and other.needs(each)]
        return [each for each in known if each in found]

    def remove(self, name: str, replaced: bool = False) -> None:
        """For as long as the plugin that asks for this is running."""
        if name not in self.running and name not in self.removed:
            raise BadValueError(f"There is no plugin called {name!r}.{did_you_mean(name, self.running)}")
        if name == CORE:
            raise BadValueError(f"{CORE} stays: it has no systems, and only holds what every other part shares.")
        remover = self._ownership.owner
        gone = self._tied_to(name) if replaced else self.family(name)
        doomed = [each for each in gone if each != remover or each == name]
        replaced = replaced or (remover in self.running and self.running[remover].needs(name))
        for each in reversed(doomed):
            member = self.running.get(each) or self.removed[each]
            self.take_out(each)
            self.removed = {each: member} | self.removed
            member.removers, member.was_removed = member.removers + 1, True
            member.replaced = replaced and each == name
            if remover in self.running:
                self._ownership.on_revoke(partial(self._release, member))

    def take_out(self, name: str) -> None:
        """Takes back all that a plugin registered, with the plugins that it added."""
        if name not in self.running:
            return
        for child in reversed([other.name for other in self.running.values() if other.parent == name]):
            self.take_out(child)
        member = self.running[name]
        try:
            while member.spawned:
                self._world.despawn(member.spawned.pop())
            if name in self.unannounced:
                self.unannounced.remove(name)
            elif self.started:
                self._world.emit(PluginLeaving(name))
        finally:
            self.running.pop(name, None)
            self._ownership.revoke(name)

    def restore(self) -> None:
        """Brings back what nobody wants gone any more. It waits, as a reloaded plugin will remove the same again."""
        self.unsettled = False
        for member in list(self.removed.values()):
            if not member.removers:
                try:
                    self.add(member)
                except Exception as error:
                    self._ownership.fail(member.name, error)

    def clear(self) -> None:
        while self.running:
            self._ownership.revoke(self.running.popitem()[0])

    def _tied_to(self, name: str) -> list[str]:
        """A plugin, and what no stand-in for it can serve: built-in parts use each other's internal resources."""
        known = {**self.removed, **self.running}
        users = [each for each in known if is_built_in(each) and known[each].needs(name) and known[name].has_resources]
        tied = {name}.union(*map(self.family, users))
        return [each for each in known if each in tied]

    def _release(self, member: PluginEntry) -> None:
        member.removers -= 1
        self.unsettled = True

    def _greet(self, only: str | None) -> None:
        """Emits Started, to one plugin or to all. Each has its own first time in a saved world."""
        handlers = [entry for entry in self.internals.handlers.with_owners(Started) if only in (None, entry[0])]
        before = {name: self._ownership.count(name) for name, _ in handlers}
        with self.internals.noting_spawns() as spawns:
            for name, handler in handlers:
                known = name in self._greeted or name in self._world.resource(SavedResources).known_plugins
                handler(self._world, Started(first_time=not known))
        for name in filter(self.running.__contains__, before):
            own = [entity for owner, entity in spawns if owner == name]
            if name in self._greeted or name in self._ownership.disabled:
                # They are copies, or the work of a handler that failed and will run again.
                for entity in own:
                    self._world.despawn(entity)
            elif self.running[name].was_removed:
                self.running[name].spawned += own
            else:
                self._greeted[name] = self._ownership.count(name) > before[name]
                self._world.resource(SavedResources).known_plugins.add(name)
