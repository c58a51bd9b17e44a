"""The World: the entities of one app, stored in esper."""

from functools import partial
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper

from ecsworld.ecs.entity import Derived, Entity, Parent
from ecsworld.ecs.world_internals import WorldInternals
from ecsworld.errors import BadValueError, NotFoundError

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")

_MAX_READDS = 8


def _require_class(kind: object, verb: str) -> None:
    if not isinstance(kind, type):
        raise BadValueError(f"{verb} takes an entity and then the class of a component, not {kind!r}.")


def _next_to_remove(components: tuple[object, ...]) -> type | None:
    """The newest, but a Derived one only when no other is left."""
    for component in reversed(components):
        if not isinstance(component, Derived):
            return type(component)
    return type(components[-1]) if components else None


class World:
    """Entities and their components, resources and events. Use it from the main thread only."""

    def __init__(self, internals: WorldInternals | None = None) -> None:
        self._internals = internals or WorldInternals()
        self._children: dict[Entity, dict[Entity, None]] = {}
        self._despawning: set[Entity] = set()
        self._queries, self._queries_using = self._internals.queries, self._internals.queries_using
        self._made = self._internals.resources.made

    def spawn(self, *components: object) -> Entity:
        """A new entity. Add hooks run once it has all its components."""
        self._enter()
        for component in components:
            self._check(component, None)
        if len(set(map(type, components))) < len(components):
            names = ", ".join(type(component).__name__ for component in components)
            raise BadValueError(f"An entity holds one component of each type, but was given {names}.")
        entity = Entity(esper.create_entity(*components))
        if self._internals.spawns is not None:
            self._internals.spawns.append((self._internals.ownership.owner, entity))
        if self._internals.deriving is not None:
            self._internals.derived[entity] = self._internals.deriving
        for component in components:
            self._index(entity, component)
        for component in components:
            self._run_add_hooks(entity, component)
        return entity

    def despawn(self, entity: Entity) -> None:
        """Removes an entity and its children at once. Doing so again is harmless."""
        if isinstance(entity, tuple):
            raise BadValueError("despawn takes an entity, which is the first part of a query's (entity, components).")
        if not self.alive(entity) or entity in self._despawning:
            return
        family = [entity]
        for member in family:
            family.extend(child for child in self.children(member) if child not in self._despawning)
        self._despawning.update(family)
        try:
            for member in reversed(family):
                # A hook may add or remove components, so look again after each.
                while self.alive(member) and (last := _next_to_remove(esper.components_for_entity(member))):
                    self.remove(member, last)
                esper.delete_entity(member, immediate=True)
                self._internals.derived.pop(member, None)
        finally:
            self._despawning.difference_update(family)

    def alive(self, entity: Entity) -> bool:
        self._enter()
        return esper.entity_exists(entity)

    def children(self, entity: Entity) -> list[Entity]:
        return list(self._children.get(entity, ()))

    def add(self, entity: Entity, *components: object) -> None:
        """Gives an entity components, each replacing any that it has of the same type."""
        for component in components:
            self._require(entity)
            self._check(component, entity)
            # A remove hook may put another back.
            for _ in range(_MAX_READDS):
                if (old := self.remove(entity, type(component))) is None:
                    break
                self._internals.on_replace(old, component)
            else:
                raise BadValueError(f"A hook puts a {type(component).__name__} back whenever one is removed.")
            self._require(entity)
            esper.add_component(entity, component)
            self._index(entity, component)
            self._run_add_hooks(entity, component)

    def remove(self, entity: Entity, kind: type[A]) -> A | None:
        """Takes a component off an entity and returns it; None if there was none."""
        _require_class(kind, "remove")
        self._enter()
        component = esper.try_component(entity, kind)
        if component is None:
            return None
        esper.remove_component(entity, kind)
        self._forget_queries(kind)
        if isinstance(component, Parent):
            siblings = self._children[component.entity]
            del siblings[entity]
            if not siblings:
                del self._children[component.entity]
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
        self._enter()
        try:
            return esper.try_component(entity, kind)
        except TypeError:
            _require_class(kind, "get")
            raise BadValueError(f"An entity is the number that spawn or a query gives, not {entity!r}.") from None

    @overload
    def query(self, a: type[A], /) -> list[tuple[Entity, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], d: type[D], /) -> list[tuple[Entity, tuple[A, B, C, D]]]: ...
    @overload
    def query(
        self, a: type, b: type, c: type, d: type, e: type, /, *more: type
    ) -> list[tuple[Entity, tuple[Any, ...]]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """A snapshot, in spawn order, of the entities that have all these components."""
        try:
            rows = self._queries.get(kinds)
        except TypeError:  # A list or an instance, which _run_query explains.
            rows = None
        if rows is None:
            rows = self._run_query(kinds)
        return rows.copy()

    def resource(self, kind: type[A]) -> A:
        found: A = self._made[kind] if kind in self._made else self._internals.resources.make(kind)
        return found

    def try_resource(self, kind: type[A]) -> A | None:
        """None if no plugin provides it."""
        return self.resource(kind) if kind in self._internals.resources.owners else None

    def emit(self, event: object) -> None:
        """Runs the handlers of the event's type now, in the order that they were registered."""
        if isinstance(event, type):
            raise BadValueError(f"An event is an instance: write {event.__name__}(...), not {event.__name__}.")
        for handler in self._internals.handlers.of(type(event)):
            handler(self, event)

    def _run_query(self, kinds: tuple[type, ...]) -> list[Any]:
        if not kinds or not all(isinstance(kind, type) for kind in kinds):
            raise BadValueError(f"A query takes one or more component classes, not {kinds!r}.")
        self._enter()
        rows: list[Any] = sorted(esper.get_components(*kinds), key=itemgetter(0))
        self._queries[kinds] = rows
        for kind in kinds:
            self._queries_using.setdefault(kind, set()).add(kinds)
        return rows

    def _enter(self) -> None:
        if esper.current_world != self._internals.context:
            esper.switch_world(self._internals.context)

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
                link = esper.try_component(link.entity, Parent)

    def _index(self, entity: Entity, component: object) -> None:
        kind = type(component)
        self._internals.kinds.add(kind)
        self._forget_queries(kind)
        if isinstance(component, Parent):
            self._children.setdefault(component.entity, {})[entity] = None

    def _run_add_hooks(self, entity: Entity, component: object) -> None:
        internals = self._internals
        if internals.deferred_hooks is not None:
            internals.deferred_hooks.append(partial(self._run_add_hooks, entity, component))
            return
        for hook in internals.add_hooks.of(type(component)):
            self._enter()
            # An earlier hook may have despawned the entity or replaced the component.
            if esper.try_component(entity, type(component)) is component:
                outer, internals.deriving = internals.deriving, entity
                try:
                    hook(self, entity, component)
                finally:
                    internals.deriving = outer

    def _forget_queries(self, kind: type) -> None:
        for kinds in self._queries_using.pop(kind, ()):
            self._queries.pop(kinds, None)
