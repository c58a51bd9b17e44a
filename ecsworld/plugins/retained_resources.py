"""Keeps the resources of a plugin that leaves, and gives their state to those that it registers on returning."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.saved_resources import SavedResources
from ecsworld.ecs.ownership import is_user_plugin
from ecsworld.ecs.world import World
from ecsworld.plugins.migration import CONTAINERS, InstanceMigrator, fields_of

Step: TypeAlias = Callable[[], object]


@dataclass(slots=True)
class _Kept:
    resource: Any
    first: dict[str, object]


class RetainedResources:
    def __init__(self, world: World, roster: PluginRegistry, saved: SavedResources) -> None:
        self._world = world
        self._resources = roster.internals.resources
        self._saved = saved
        self._first: dict[type, dict[str, object]] = {}
        """The plain values that each resource had after setup."""
        self._kept: dict[tuple[str, str], _Kept] = {}

    def note_first_values(self, plugins: Collection[str]) -> None:
        self._first = {kind: values for kind, values in self._first.items() if kind in self._resources.made}
        for kind, resource in self._resources.made.items():
            if kind not in self._first and self._resources.owners[kind] in plugins:
                fields = fields_of(resource).items()
                self._first[kind] = {name: value for name, value in fields if isinstance(value, int | float | str)}

    def keep(self, plugin: str) -> None:
        saved = [self._saved[name] for name in self._saved]
        for kind, resource in self._resources.made.items():
            # One that gets closed holds things that will be of no use.
            usable = kind in saved or not callable(getattr(resource, "close", None))
            if self._resources.owners[kind] == plugin and is_user_plugin(plugin) and usable:
                self._kept[plugin, kind.__qualname__] = _Kept(resource, self._first.pop(kind, {}))

    def plan(self, plugins: Collection[str], carrier: InstanceMigrator) -> list[Step]:
        """The steps that hand over what can be. Until they are taken, nothing is lost."""
        keys = {kind: (owner, kind.__qualname__) for kind, owner in self._resources.owners.items() if owner in plugins}
        heirs: dict[tuple[str, str], object] = {
            key: self._world.resource(kind) for kind, key in keys.items() if key in self._kept
        }
        self.note_first_values(plugins)
        for key, heir in heirs.items():
            carrier.pair(self._kept[key].resource, heir)
        steps: list[Step] = []
        for kind, key in keys.items():
            if key in heirs:
                steps += [*self._hand_over(self._kept[key], kind, heirs[key], carrier), partial(self._kept.pop, key)]
        return steps

    def _hand_over(self, kept: _Kept, kind: type, heir: Any, carrier: InstanceMigrator) -> list[Step]:
        """Into the new object, which the plugin's closures may hold."""
        old = kept.resource
        if old is heir:
            self._first[kind] = kept.first
            return []
        if type(old) is type(heir) and not (carrier.owns(type(old)) or isinstance(old, CONTAINERS)):
            # Such as a Random, whose state is not in fields.
            return [partial(self._resources.made.__setitem__, kind, old)]
        steps: list[Step] = []
        if isinstance(old, CONTAINERS) and isinstance(heir, CONTAINERS):
            items: Any = {} if isinstance(old, dict) else []
            carrier.fill(items, old)
            steps.append(partial(InstanceMigrator({}).fill, heir, items))
        before, fresh = fields_of(old), fields_of(heir)
        # What the game has never changed follows the code.
        untouched = [name for name, value in kept.first.items() if before.get(name) is value]
        declared = getattr(old, "__dataclass_fields__", ())
        values, unused = carrier.carry_fields(
            old, type(heir), [it for it in untouched if it in fresh or it in declared]
        )
        for name, value in values.items():
            if name in fresh or hasattr(heir, "__dict__"):
                steps.append(partial(object.__setattr__, heir, name, value))
        return [*steps, partial(carrier.keep, heir, unused)]
