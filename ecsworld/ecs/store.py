"""Which entity has which components. esper holds that, and this keeps the packed tables and the watchers in step."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import esper

from ecsworld.ecs.entity import Entity, Parent
from ecsworld.ecs.packed.decorator import packed_fields
from ecsworld.ecs.packed.table import PackedTable

_context_numbers = itertools.count()
_NOBODY: frozenset[Entity] = frozenset()


class _Kind:
    """What follows the components of one class."""

    __slots__ = ("table", "watchers")

    def __init__(self, kind: Any) -> None:
        self.table = None if packed_fields(kind) is None else PackedTable(kind)
        self.watchers: list[set[Entity]] = []


class _Kinds(dict[type, _Kind]):
    def __init__(self) -> None:
        self.tables: list[PackedTable] = []

    def __missing__(self, kind: type) -> _Kind:
        made = self[kind] = _Kind(kind)
        self.tables += [] if made.table is None else [made.table]
        return made


class Store:
    """It reads esper's dictionaries directly, since esper's own queries start again after any change."""

    def __init__(self) -> None:
        self._context = f"ecsworld-{next(_context_numbers)}"
        esper.switch_world(self._context)
        self.components: dict[Entity, dict[type, Any]] = esper._entities  # type: ignore[assignment]
        """By entity and class. Do not change it."""
        self.holders: dict[type, set[Entity]] = esper._components
        """The entities with each class that any has. Do not change it."""
        self.children: dict[Entity, dict[Entity, None]] = {}
        """Of each entity that has any, oldest first. Do not change it."""
        self._kinds = _Kinds()

    def table(self, kind: type) -> PackedTable | None:
        """None for a class that is not packed."""
        return self._kinds[kind].table

    def is_flat(self, component: object) -> bool:
        """Whether a component is nothing but a row, so that copying the row copies it."""
        return self.table(type(component)) is not None and not getattr(component, "__dict__", None)

    def collect(self) -> list[str]:
        """Takes in the changes made in place to packed fields. Returns a message for each that had to be undone."""
        return [problem for table in self._kinds.tables for problem in table.collect()]

    def watch(self, kinds: Iterable[type], touched: set[Entity]) -> None:
        """From now on, adds to touched each entity that gains or loses a component of one of these classes."""
        for kind in kinds:
            self._kinds[kind].watchers.append(touched)

    def unwatch(self, kinds: Iterable[type], touched: set[Entity]) -> None:
        for kind in self._kinds.keys() & kinds:
            self._kinds[kind].watchers = [each for each in self._kinds[kind].watchers if each is not touched]

    def matching(self, kinds: Sequence[type], without: Sequence[type], among: set[Entity]) -> list[Entity]:
        """In spawn order, those among some entities that have all of kinds and none of without."""
        for kind in kinds:
            among = among & self.holders.get(kind, _NOBODY)
        for kind in without:
            among = among - self.holders.get(kind, _NOBODY)
        return sorted(among)

    def having(self, kind: type, entities: Iterable[Entity]) -> list[Entity]:
        """Those of the entities that have such a component, in the order given."""
        return list(filter(self.holders[kind].__contains__, entities)) if kind in self.holders else []

    def create(self, components: Sequence[object]) -> Entity:
        self._enter()
        entity = Entity(esper.create_entity(*components))
        for component in components:
            self._added(entity, component)
        return entity

    def create_many(self, count: int, originals: Sequence[Any], copies: dict[type, list[Any]]) -> list[Entity]:
        """copies has a component for each entity, of each class whose original is not flat."""
        self._enter()
        entities: list[Any] = list(itertools.islice(esper._entity_count, count))
        rows: list[dict[type, Any]] = [{} for _ in entities]
        for original in originals:
            each = self._kinds[kind := type(original)]
            if each.table is None:
                made = copies[kind]
            else:
                made = each.table.attach_copies(entities, original)
                for component, copy in zip(made, copies.get(kind, ()), strict=False):
                    vars(component).update(vars(copy))
            for row, component in zip(rows, made, strict=True):
                row[kind] = component
            self._many_added(entities, made)
        self.components.update(zip(entities, rows, strict=True))
        esper.clear_cache()
        return entities

    def put(self, entity: Entity, component: object) -> None:
        """The entity must have none of that class."""
        self._enter()
        esper.add_component(entity, component)
        self._added(entity, component)

    def put_many(self, entities: Sequence[Entity], components: Sequence[Any]) -> None:
        """put for one or more entities, each with its own component. Those are of one class."""
        self._enter()
        kind, held = type(components[0]), self.components
        for entity, component in zip(entities, components, strict=True):
            held[entity][kind] = component
        if (table := self._kinds[kind].table) is not None:
            for entity, component in zip(entities, components, strict=True):
                table.attach(entity, component)
        self._many_added(entities, components)
        esper.clear_cache()

    def take(self, entity: Entity, kind: type) -> None:
        self._enter()
        component: Any = esper.remove_component(entity, kind)
        each = self._kinds[kind]
        if each.table is not None:
            each.table.detach(entity, component)
        if isinstance(component, Parent):
            self._unlink_child(entity, component)
        for touched in each.watchers:
            touched.add(entity)

    def take_many(self, entities: Sequence[Entity], kind: type) -> list[Any]:
        """Each entity must have one. Returns the components."""
        self._enter()
        each, held = self._kinds[kind], self.components
        components = [held[entity].pop(kind) for entity in entities]
        self.holders[kind].difference_update(entities)
        if not self.holders[kind]:
            del self.holders[kind]
        if each.table is not None:
            for entity, component in zip(entities, components, strict=True):
                each.table.detach(entity, component)
        if issubclass(kind, Parent):
            for entity, component in zip(entities, components, strict=True):
                self._unlink_child(entity, component)
        for touched in each.watchers:
            touched.update(entities)
        esper.clear_cache()
        return components

    def delete(self, entity: Entity) -> None:
        """The entity must have no components."""
        self._enter()
        esper.delete_entity(entity, immediate=True)

    def delete_many(self, entities: Iterable[Entity]) -> None:
        """They must have no components."""
        for entity in entities:
            del self.components[entity]

    def revive(self, entity: Entity) -> None:
        """Makes a despawned entity exist again, with no components. esper has no call for that."""
        self.components.setdefault(entity, {})

    def forget_unused_classes(self) -> None:
        """Or each old version of a reloaded plugin would stay in memory."""
        for kind, each in list(self._kinds.items()):
            is_extended = each.table is not None and each.table.extension is not None
            if not (kind in self.holders or each.watchers or is_extended):
                del self._kinds[kind]
        self._kinds.tables = [table for table in self._kinds.tables if table.kind in self._kinds]

    def delete_context(self) -> None:
        for table in self._kinds.tables:
            table.closed = True
        self.components.clear()
        self.holders.clear()
        if esper.current_world == self._context:
            esper.switch_world("default")
        if self._context in esper.list_worlds():
            esper.delete_world(self._context)

    def _added(self, entity: Entity, component: Any) -> None:
        each = self._kinds[type(component)]
        if each.table is not None:
            each.table.attach(entity, component)
        if isinstance(component, Parent):
            self.children.setdefault(component.entity, {})[entity] = None
        for touched in each.watchers:
            touched.add(entity)

    def _many_added(self, entities: Sequence[Entity], components: Sequence[Any]) -> None:
        if issubclass(kind := type(components[0]), Parent):
            for entity, parent in zip(entities, components, strict=True):
                self.children.setdefault(parent.entity, {})[entity] = None
        for group in (self.holders.setdefault(kind, set()), *self._kinds[kind].watchers):
            group.update(entities)

    def _unlink_child(self, entity: Entity, parent: Parent) -> None:
        siblings = self.children[parent.entity]
        del siblings[entity]
        if not siblings:
            del self.children[parent.entity]

    def _enter(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)
