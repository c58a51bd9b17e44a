"""The World: the entities of one app."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from numbers import Integral
from typing import Any, TypeVar, overload

from ecsworld.ecs.bulk import Bulk, collector_paused
from ecsworld.ecs.columns import ColumnBlock, Columns
from ecsworld.ecs.copying import copies_of
from ecsworld.ecs.entity import Entity, Parent, RemovedLast
from ecsworld.ecs.queries import ObjectQuery, Without
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.world_internals import WorldInternals
from ecsworld.errors import BadValueError, NotFoundError
from ecsworld.maths import Array, to_number

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")

MAX_SPAWNS_AT_ONCE = 10_000_000
_MAX_READDS = 8
_NOTHING: dict[type, Any] = {}


def _require_class(kind: object, verb: str) -> None:
    if not isinstance(kind, type):
        raise BadValueError(f"{verb} takes an entity and then the class of a component, not {kind!r}.")


def _require_event(event: object) -> None:
    if isinstance(event, type):
        raise BadValueError(f"An event is an instance: write {event.__name__}(...), not {event.__name__}.")


def _not_an_entity(value: object) -> BadValueError:
    return BadValueError(f"An entity is the number that spawn or a query gives, not {value!r}.")


def _to_entity(value: object) -> Entity:
    if not isinstance(value, Integral):
        raise _not_an_entity(value)
    return Entity(int(value))


def _next_to_remove(components: dict[type, object]) -> type:
    """The newest, but a RemovedLast only when no other is left."""
    for kind in reversed(components):
        if not issubclass(kind, RemovedLast):
            return kind
    return next(reversed(components))


class World:
    """Entities and their components, resources and events. Use it from the main thread only."""

    def __init__(self, internals: WorldInternals | None = None) -> None:
        self._internals = internals or WorldInternals()
        self._bulk = Bulk(self, self._internals)
        self._despawning = self._internals.despawning
        self._store, self._queries = self._internals.store, self._internals.queries
        self._components, self._children = self._store.components, self._store.children
        self._made = self._internals.resources.made

    def spawn(self, *components: object) -> Entity:
        """A new entity. Add hooks run once it has all its components."""
        self._check_new(components)
        if (run := self._internals.hook_run) is not None:
            if isinstance(found := self._internals.spawn_in_hook(run, components), int):
                return Entity(found)
            components = components if found is None else (found, *components)
        entity = self._store.create(components)
        self._bulk.note_spawned([entity])
        for component in components:
            self._bulk.run_add_hooks_of(entity, component)
        return entity

    def spawn_many(self, count: int, *components: object) -> list[Entity]:
        """New entities, each with its own copies of the components. Add hooks run once all of them exist."""
        if isinstance(count, bool) or not (isinstance(count, Integral) and 0 <= count <= MAX_SPAWNS_AT_ONCE):
            raise BadValueError(
                f"spawn_many takes a count from 0 to {MAX_SPAWNS_AT_ONCE:,} and then components, not {count!r}."
            )
        self._check_new(components)
        if not count:
            return []
        with collector_paused():
            shared = self, *self._made.values()
            copies = {
                type(each): copies_of(each, count, shared) for each in components if not self._store.is_flat(each)
            }
            entities = self._store.create_many(int(count), components, copies)
            self._bulk.note_spawned(entities)
            hooked = filter(self._internals.has_add_hooks, map(type, components))
            added = {kind: [self._components[entity][kind] for entity in entities] for kind in hooked}
            self._bulk.run_add_hooks(entities.copy(), added)
        return entities

    def despawn(self, entity: Entity) -> None:
        """Removes an entity and its children at once. Doing so again is harmless."""
        if isinstance(entity, tuple):
            raise BadValueError("despawn takes an entity, which is the first part of a query's (entity, components).")
        if not self.alive(entity) or entity in self._despawning:
            return
        family = [Entity(int(entity))]
        for member in family:
            family.extend(child for child in self.children(member) if child not in self._despawning)
        self._despawning.update(family)
        try:
            for member in reversed(family):
                # A hook may add or remove components, so look again after each.
                while components := self._components.get(member):
                    self.remove(member, _next_to_remove(components))
                self._store.delete(member)
                self._internals.derived.pop(member, None)
        finally:
            self._despawning.difference_update(family)

    def despawn_many(self, entities: Iterable[Entity]) -> None:
        """despawn for a crowd. Children go first, and then all the entities lose one class of component at a time."""
        if not isinstance(entities, Iterable):
            raise BadValueError(f"despawn_many takes a list of entities, not {entities!r}.")
        with collector_paused():
            self._bulk.despawn([entity if type(entity) is int else _to_entity(entity) for entity in entities])

    def alive(self, entity: Entity) -> bool:
        try:
            return entity in self._components
        except TypeError:
            raise _not_an_entity(entity) from None

    def children(self, entity: Entity) -> list[Entity]:
        return list(self._children.get(entity, ()))

    def add(self, entity: Entity, *components: object) -> None:
        """Gives an entity components, each replacing any that it has of the same type."""
        for component in components:
            self._require(entity)
            entity = Entity(int(entity))
            self._check(component, entity)
            # A remove hook may put another back.
            for _ in range(_MAX_READDS):
                if (old := self.remove(entity, type(component))) is None:
                    break
                self._internals.on_replace(old, component)
            else:
                raise BadValueError(f"A hook puts a {type(component).__name__} back whenever one is removed.")
            self._require(entity)
            self._store.put(entity, component)
            for hook in self._internals.swap_hooks.of(type(component)):
                hook(self, [entity])
            self._bulk.run_add_hooks_of(entity, component)

    def remove(self, entity: Entity, kind: type[A]) -> A | None:
        """Takes a component off an entity and returns it; None if there was none."""
        _require_class(kind, "remove")
        if (component := self.try_get(entity, kind)) is None:
            return None
        entity = Entity(int(entity))  # One from a column is numpy's kind of int.
        self._store.take(entity, kind)
        for hook in self._internals.swap_hooks.of(kind):
            hook(self, [entity])
        for hook in self._internals.bulk_remove_hooks.of(kind):
            hook(self, [entity], [component])
        for hook in self._internals.remove_hooks.of(kind):
            hook(self, entity, component)
        return component

    def get(self, entity: Entity, kind: type[A]) -> A:
        component = self.try_get(entity, kind)
        if component is None:
            _require_class(kind, "get")
            self._require(entity)
            raise NotFoundError(f"Entity {entity} has no {kind.__name__} component.")
        return component

    def try_get(self, entity: Entity, kind: type[A]) -> A | None:
        try:
            return self._components.get(entity, _NOTHING).get(kind)
        except TypeError:
            _require_class(kind, "get")
            raise _not_an_entity(entity) from None

    @overload
    def query(self, a: type[A], /, *, without: Without = ()) -> list[tuple[Entity, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Without = ()) -> list[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> list[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> list[tuple[Entity, tuple[A, B, C, D]]]: ...
    @overload
    def query(
        self, a: type, b: type, c: type, d: type, e: type, /, *more: type, without: Without = ()
    ) -> list[tuple[Entity, tuple[Any, ...]]]: ...
    def query(self, *kinds: type, without: Without = ()) -> list[Any]:
        """A snapshot, in spawn order, of the entities that have all these components and none of without."""
        return self._queries.get(ObjectQuery, kinds, without).rows.copy()

    def columns(self, *kinds: type, without: Without = ()) -> AbstractContextManager[tuple[Array, tuple[Columns, ...]]]:
        """For a `with` block: the entities of that query, and each class's fields as arrays with a row for each.

        What has changed is written when the block ends, and nothing if it ends with an exception.
        """
        return ColumnBlock(self._store, self._queries, kinds, without)

    def resource(self, kind: type[A]) -> A:
        found: A = self._made[kind] if kind in self._made else self._internals.resources.make(kind)
        return found

    def try_resource(self, kind: type[A]) -> A | None:
        """None if no plugin provides it."""
        return self.resource(kind) if kind in self._internals.resources.owners else None

    def emit(self, event: object) -> None:
        """Runs the handlers of the event's type now, in the order that they were registered."""
        _require_event(event)
        for handler in self._internals.handlers.of(type(event)):
            handler(self, event)

    def after(self, seconds: float, event: object) -> Entity:
        """Emits the event after that much game time. To cancel it, despawn the entity that this returns."""
        delay = to_number(seconds, "The delay that after takes first", low=0)
        _require_event(event)
        if callable(event) and not self._internals.handlers.of(type(event)):
            raise BadValueError(f"after takes an event, not a function such as {event!r}. Handle it with app.on.")
        return self.spawn(DelayedEvent(self._internals.timers.now() + delay, event, self._internals.ownership.owner))

    def _require(self, entity: Entity) -> None:
        if not self.alive(entity):
            cause = "whatever looked for one found none" if entity is None else "it may have been despawned"
            raise NotFoundError(f"Entity {entity} does not exist; {cause}.")

    def _check(self, component: object, entity: Entity | None) -> None:
        if isinstance(component, type):
            name = component.__name__
            raise BadValueError(f"A component is an instance: write {name}(...), not {name}.")
        if component is None:
            raise BadValueError("None is not a component.")
        if type(component) in (list, tuple):
            raise BadValueError("Give the components one by one, or put * before a list or tuple of them.")
        if isinstance(component, Parent):
            self._require(component.entity)
            if component.entity in self._despawning:
                raise NotFoundError(f"Entity {component.entity} is being despawned, so it can take no children.")
            link: Parent | None = component if entity is not None else None
            while link is not None:
                if link.entity == entity:
                    raise BadValueError(f"Entity {entity} cannot be its own ancestor.")
                link = self.try_get(link.entity, Parent)

    def _check_new(self, components: Sequence[object]) -> None:
        for component in components:
            self._check(component, None)
        if len(set(map(type, components))) < len(components):
            names = ", ".join(type(component).__name__ for component in components)
            raise BadValueError(f"An entity holds one component of each type, but was given {names}.")
