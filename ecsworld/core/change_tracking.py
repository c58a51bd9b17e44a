"""Tells a system which entities' components have changed."""

from collections.abc import Callable
from typing import TypeVar

from ecsworld.components.watched import Watched
from ecsworld.core.app import App
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World

T = TypeVar("T")


def track_changes(app: App, kind: type[Watched], changed_in: Callable[[World], dict[Entity, None]]) -> None:
    """Adds an entity to the ordered set that changed_in returns, when its component is added, assigned or removed."""

    def added(world: World, entities: list[Entity]) -> None:
        changed, components = changed_in(world), world.resource(Store).components
        for entity in entities:
            components[entity][kind]._watch(entity, changed)
            changed[entity] = None

    def removed(world: World, entities: list[Entity], components: list[Watched]) -> None:
        changed = changed_in(world)
        for entity, component in zip(entities, components, strict=True):
            component._unwatch(entity)
            changed[entity] = None

    on_add_many(app, kind, added)
    on_remove_many(app, kind, removed)


def on_add_many(app: App, kind: type, hook: Callable[[World, list[Entity]], object]) -> None:
    """Like App.on_add, but it runs once for entities that gain the component together, and before the other hooks."""
    app.resource(PluginRegistry).internals.bulk_add_hooks.add(kind, hook)


def on_remove_many(app: App, kind: type[T], hook: Callable[[World, list[Entity], list[T]], object]) -> None:
    """Like App.on_remove, but it runs once for entities that lose the component together, and before the others."""
    app.resource(PluginRegistry).internals.bulk_remove_hooks.add(kind, hook)


def on_swap(app: App, kind: type, hook: Callable[[World, Entity], object]) -> None:
    """Runs hook(world, entity) when an entity gains or loses this component, but not when it is spawned with it."""

    def for_each(world: World, entities: list[Entity]) -> None:
        for entity in entities:
            hook(world, entity)

    on_swap_many(app, kind, for_each)


def on_swap_many(app: App, kind: type, hook: Callable[[World, list[Entity]], object]) -> None:
    """on_swap, once for the entities that gain or lose it together."""
    app.resource(PluginRegistry).internals.swap_hooks.add(kind, hook)
