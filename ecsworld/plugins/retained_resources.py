"""Keeps the resources of an unloaded plugin, and copies their state into the new ones when it is loaded again."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.saved_resources import SavedResources
from ecsworld.ecs.ownership import is_user_plugin
from ecsworld.ecs.tracebacks import public_name
from ecsworld.ecs.world import World
from ecsworld.plugins.migration import CONTAINERS, InstanceMigrator, fields_of

Step: TypeAlias = Callable[[], object]


class _Retained(NamedTuple):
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
        for key, kind in self._resource_classes([plugin]).items():
            resource = self._resources.made.get(kind)
            # One with a close method is closed on unloading, so its state is unusable.
            usable = kind in saved or not callable(getattr(resource, "close", None))
            if resource is not None and is_user_plugin(plugin) and usable:
                self._retained[key] = _Retained(resource, self._initial.pop(kind, {}))

    def plan(self, plugins: Collection[str], migrator: InstanceMigrator) -> list[Step]:
        """The steps that transfer retained state to these plugins' resources. Until they run, nothing is lost."""
        kinds = {key: kind for key, kind in self._resource_classes(plugins).items() if key in self._retained}
        successors: dict[tuple[str, str], object] = {key: self._world.resource(kind) for key, kind in kinds.items()}
        self.record_initial_values(plugins)
        for key, successor in successors.items():
            migrator.pair(self._retained[key].resource, successor)
        steps: list[Step] = []
        for key, kind in kinds.items():
            steps += self._transfer_steps(self._retained[key], kind, successors[key], migrator)
            steps.append(partial(self._retained.pop, key))
        return steps

    def _resource_classes(self, plugins: Collection[str]) -> dict[tuple[str, str], type]:
        """By plugin and class name. The name includes its module only if it must, so that a class can be moved."""
        owned = [(owner, kind.__qualname__, kind) for kind, owner in self._resources.owners.items() if owner in plugins]
        uses = Counter((owner, name) for owner, name, _ in owned)
        return {
            (owner, name if uses[owner, name] == 1 else f"{public_name(kind.__module__)}.{name}"): kind
            for owner, name, kind in owned
        }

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
        ignored = [name for name in untouched if name in fresh or name in declared]
        values, unused = migrator.migrate_fields(old, type(successor), ignored)
        for name, value in values.items():
            if name in fresh or hasattr(successor, "__dict__"):
                steps.append(partial(object.__setattr__, successor, name, value))
        return [*steps, partial(migrator.keep, successor, unused)]
