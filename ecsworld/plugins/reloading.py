"""Swaps a saved plugin into the running game, with the plugins that need it. If that fails, the old ones stay."""

from functools import partial

from ecsworld.core.hud import Hud
from ecsworld.core.kept_fields import KeptFields
from ecsworld.core.plugin_entry import PluginEntry
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.ownership import HOST, Ownership
from ecsworld.ecs.schedule import Schedule
from ecsworld.ecs.tracebacks import describe, plugin_tag_of
from ecsworld.ecs.world import World
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.finding import main_file
from ecsworld.plugins.migration import InstanceMigrator
from ecsworld.plugins.retained_resources import RetainedResources, Step
from ecsworld.plugins.scenery import rebuild_components
from ecsworld.plugins.sources import PluginSources, UserPlugin, in_order

SHOWN_FOR = 2.5


class Reloader:
    def __init__(
        self,
        world: World,
        ownership: Ownership,
        roster: PluginRegistry,
        care: PluginFaultHandler,
        keepsakes: RetainedResources,
    ) -> None:
        self._world = world
        self._ownership = ownership
        self._roster = roster
        self._care = care
        self._keepsakes = keepsakes
        self.saved: list[UserPlugin] = []
        """Those whose files have changed since the last update."""

    def update(self) -> None:
        if (shelf := self._world.try_resource(PluginSources)) is None:
            return
        for plugin in shelf.plugins.values():
            shelf.watch_files(plugin)
        # While an editor has moved one aside, there is nothing to load.
        saved = [plugin for plugin in self.saved if plugin.path is not None and main_file(plugin.path).is_file()]
        self.saved.clear()
        for plugin in saved:
            plugin.waiting = True
        # A save, and then each success, may be what another was waiting for.
        progress = bool(saved)
        while progress:
            progress = False
            for name in dict.fromkeys([*self._roster, *shelf.plugins]):
                if name in shelf.plugins and shelf.plugins[name].waiting and name not in self._roster.removed:
                    with self._ownership.as_owner(HOST):
                        progress |= self._reload(shelf, shelf.plugins[name])

    def _reload(self, shelf: PluginSources, plugin: UserPlugin) -> bool:
        family = {name: self._roster.running[name] for name in self._roster.family(plugin.name) if name in self._roster}
        # A plugin that another has added comes back through that one's setup.
        old = [member for member in family.values() if member.parent not in family]
        plugins = [shelf.plugins[name] for name in dict.fromkeys([plugin.name, *family]) if name in shelf.plugins]
        before = [(each, each.version, each.member) for each in plugins]
        for each in plugins:
            each.version = each.member = None
        try:
            new = _in_order([*map(shelf.prepare, plugins), *(m for m in old if m.name not in shelf.plugins)])
            for member in reversed(old):
                self._roster.take_out(member.name)
            carrier, steps = self._bring_in(new, shelf)
        except Exception as error:
            for each, version, member_before in before:
                shelf.forget(each)
                each.version, each.member = version, member_before
            self._go_back([member for member in old if member.name not in self._roster], shelf)
            self._refuse(plugin.name, error)
            return False
        for each, version, _ in before:
            each.waiting = False
            if version is not None:
                version.drop()
        for name in set(self._roster.unannounced) - self._ownership.disabled:
            self._care.mend(name)
        self._world.resource(Hud).say(f"Reloaded {', '.join(member.name for member in new)}", SHOWN_FOR)
        self._finish(carrier, steps)
        return True

    def _bring_in(self, members: list[PluginEntry], shelf: PluginSources) -> tuple[InstanceMigrator, list[Step]]:
        """Sets them all up, or none. The steps that it returns move the game's data to their classes."""
        internals = self._roster.internals
        try:
            for member in members:
                self._roster.add(member)
            self._world.resource(Schedule).resolve()
            carrier = _carrier(shelf, self._roster.unannounced, self._world.resource(KeptFields))
            steps = self._keepsakes.plan(self._roster.unannounced, carrier)
            kinds = [kind for kind in internals.kinds if carrier.class_for(kind) is not kind]
            held = [row for kind in kinds for row in internals.holders(kind)]
            changes = [(entity, component, carrier.carry(component)) for entity, component in held]
            for entity, bundle in self._world.resource(EntityStash).bundles.items():
                carried = list(map(carrier.carry, bundle.entities[entity]))
                steps.append(partial(bundle.entities.__setitem__, entity, carried))
        except Exception:
            for member in reversed(members):
                self._roster.take_out(member.name)
            raise
        return carrier, [*steps, partial(internals.swap, changes)]

    def _finish(self, carrier: InstanceMigrator, steps: list[Step]) -> None:
        arrived = list(self._roster.unannounced)
        for step in steps:
            step()
        self._roster.announce()
        try:
            # Again, for resources that were registered in a handler of Started.
            for step in self._keepsakes.plan(arrived, carrier):
                step()
            rebuild_components(self._world, carrier)
            carrier.forget_old_objects()
        except Exception as error:
            self._care.disable(arrived[0], error)

    def _go_back(self, members: list[PluginEntry], shelf: PluginSources) -> None:
        if members:
            try:
                carrier, steps = self._bring_in(members, shelf)
            except Exception as error:
                for member in members:
                    self._care.disable(member.name, error)
            else:
                self._finish(carrier, steps)

    def _refuse(self, name: str, error: Exception) -> None:
        if name not in self._roster:
            self._care.disable(name, error)
            return
        blame = plugin_tag_of(error)
        because = f", because of {blame.plugin!r}" if blame and blame.plugin != name else ""
        self._care.tell(name, f"The plugin {name!r} keeps its old version{because}. {describe(error)}", error)


def _in_order(members: list[PluginEntry]) -> list[PluginEntry]:
    order, cycles = in_order(members)
    for error in cycles.values():
        raise error
    return order


def _carrier(shelf: PluginSources, arrived: list[str], kept: KeptFields) -> InstanceMigrator:
    """It covers every plugin: one that was disabled may hold objects of another's that has been reloaded since."""
    versions = [(each, each.version.module) for each in shelf.plugins.values() if each.version is not None]
    moves = [(each.name, old, new) for each, new in versions for old in each.modules]
    return InstanceMigrator({old: new for name, old, new in moves if old != new or name in arrived}, kept)
