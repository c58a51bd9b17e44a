"""Tells a system which entities' components have changed."""

from collections.abc import Callable

from ecsworld.components.watched import Watched
from ecsworld.core.app import App
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World


def track_changes(app: App, kind: type[Watched], changed_in: Callable[[World], dict[Entity, None]]) -> None:
    """Adds an entity to the ordered set that changed_in returns, when its component is added, assigned or removed."""

    def added(world: World, entity: Entity, component: Watched) -> None:
        changed = component._watchers[entity] = changed_in(world)
        changed[entity] = None

    def removed(world: World, entity: Entity, component: Watched) -> None:
        component._watchers.pop(entity, None)
        changed_in(world)[entity] = None

    app.on_add(kind, added)
    app.on_remove(kind, removed)


def on_swap(app: App, kind: type, hook: Callable[[World, Entity], object]) -> None:
    """Runs hook(world, entity) when an entity gains or loses this component, but not when it is spawned with it."""
    app.resource(PluginRegistry).internals.swap_hooks.add(kind, hook)
