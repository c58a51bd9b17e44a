"""Keeps the resources of an unloaded plugin, and copies their state into the new ones when it is loaded again."""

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
class _Retained:
    resource: Any
    initial: dict[str, object]


class RetainedResources:
    def __init__(self, world: World, registry: PluginRegistry, saved: SavedResources) -> None:
        self._world = world
        self._resources = registry.internals.resources
        self._saved = saved
        self._initial: dict[type, dict[str, object]] = {}
        """The plain values that each resource had after setup."""
        self._retained: dict[tuple[str, str], _Retained] = {}

    def record_initial_values(self, plugins: Collection[str]) -> None:
        self._initial = {kind: values for kind, values in self._initial.items() if kind in self._resources.made}
        for kind, resource in self._resources.made.items():
            if kind not in self._initial and self._resources.owners[kind] in plugins:
                fields = fields_of(resource).items()
                self._initial[kind] = {name: value for name, value in fields if isinstance(value, int | float | str)}

    def keep(self, plugin: str) -> None:
        saved = [self._saved[name] for name in self._saved]
        for kind, resource in self._resources.made.items():
            # One with a close method is closed on unloading, so its state is unusable.
            usable = kind in saved or not callable(getattr(resource, "close", None))
            if self._resources.owners[kind] == plugin and is_user_plugin(plugin) and usable:
                self._retained[plugin, kind.__qualname__] = _Retained(resource, self._initial.pop(kind, {}))

    def plan(self, plugins: Collection[str], migrator: InstanceMigrator) -> list[Step]:
        """The steps that transfer retained state to these plugins' resources. Until they run, nothing is lost."""
        keys = {kind: (owner, kind.__qualname__) for kind, owner in self._resources.owners.items() if owner in plugins}
        successors: dict[tuple[str, str], object] = {
            key: self._world.resource(kind) for kind, key in keys.items() if key in self._retained
        }
        self.record_initial_values(plugins)
        for key, successor in successors.items():
            migrator.pair(self._retained[key].resource, successor)
        steps: list[Step] = []
        for kind, key in keys.items():
            if key in successors:
                steps += [
                    *self._transfer_steps(self._retained[key], kind, successors[key], migrator),
                    partial(self._retained.pop, key),
                ]
        return steps

    def _transfer_steps(
        self, retained: _Retained, kind: type, successor: Any, migrator: InstanceMigrator
    ) -> list[Step]:
        """They update the new object in place, because the plugin's closures may hold it."""
        old = retained.resource
        if old is successor:
            self._initial[kind] = retained.initial
            return []
        if type(old) is type(successor) and not (migrator.owns(type(old)) or isinstance(old, CONTAINERS)):
            # Such as a Random, whose state is not in fields.
            return [partial(self._resources.made.__setitem__, kind, old)]
        steps: list[Step] = []
        if isinstance(old, CONTAINERS) and isinstance(successor, CONTAINERS):
            items: Any = {} if isinstance(old, dict) else []
            migrator.fill(items, old)
            steps.append(partial(InstanceMigrator({}).fill, successor, items))
        before, fresh = fields_of(old), fields_of(successor)
        # A field that the game has never changed takes its value from the new code.
        untouched = [name for name, value in retained.initial.items() if before.get(name) is value]
        declared = getattr(old, "__dataclass_fields__", ())
        values, unused = migrator.migrate_fields(
            old, type(successor), [it for it in untouched if it in fresh or it in declared]
        )
        for name, value in values.items():
            if name in fresh or hasattr(successor, "__dict__"):
                steps.append(partial(object.__setattr__, successor, name, value))
        return [*steps, partial(migrator.keep, successor, unused)]
