"""Keeps an add hook from making a child again when its entity is restored together with that child."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ecsworld.core.component_types import ComponentTypes
from ecsworld.ecs.entity import Entity, Parent
from ecsworld.ecs.ownership import is_built_in
from ecsworld.ecs.world import World
from ecsworld.ecs.world_internals import HookRun, WorldInternals
from ecsworld.serialization.fingerprints import fingerprint_of
from ecsworld.serialization.type_hints import saved_fields


@dataclass(frozen=True, slots=True)
class HookChild:
    """Marks a child that a plugin's add hook has spawned."""

    slot: str = ""
    """The hook's class, the classes that it spawned the child with, and how many such it had spawned before."""


class HookChildren:
    def __init__(
        self, world: World, internals: WorldInternals, component_types: ComponentTypes, copy: Callable[[Any], Any]
    ) -> None:
        self._world, self._internals, self._component_types, self._copy = world, internals, component_types, copy
        self._reused: dict[Entity, list[Any]] | None = None
        """While restoring, the children that hooks have been given, each with a copy of its data."""
        self._load: Callable[[Entity], object] | None = None
        internals.spawn_in_hook = self._spawn

    @contextmanager
    def restoring(self, load: Callable[[Entity], object] | None = None) -> Iterator[None]:
        """In this block, a hook's spawn returns the child that it made before. load completes such a child."""
        outer, reused = (self._reused, self._load), dict[Entity, list[Any]]()
        self._reused, self._load = reused, load
        try:
            yield
        finally:
            self._reused, self._load = outer
            # The hook took them for new, and may have given them their first values.
            for child, components in reused.items():
                for saved in components:
                    self._put_back(child, saved)

    def remove_stand_in(self, entity: Entity, kind: type, saved: Container[Entity]) -> None:
        """Removes a component that a saved one will replace. Its remove hooks cannot despawn the saved children."""
        if self._world.try_get(entity, kind) is None:
            return
        family = self._world.children(entity)
        for member in family:
            family += self._world.children(member)
        spared = {it for it in family if it in saved and self._world.try_get(it, HookChild) is not None}
        spared -= (despawning := self._internals.despawning)
        despawning.update(spared)  # despawn passes over these.
        try:
            if spared:
                self._world.remove(entity, kind)
        finally:
            despawning.difference_update(spared)

    def by_slot(self, parent: Entity) -> dict[str, Entity]:
        marks = ((self._world.try_get(child, HookChild), child) for child in self._world.children(parent))
        return {mark.slot: child for mark, child in marks if mark is not None}

    def _spawn(self, run: HookRun, components: Sequence[object]) -> Entity | HookChild | None:
        world = self._world
        parent = next((each.entity for each in components if type(each) is Parent), None)
        if parent is None or is_built_in(self._internals.ownership.owner) or not self._is_within(parent, run.entity):
            return None
        classes = f"{run.kind.__name__}:{','.join(sorted(type(each).__name__ for each in components))}"
        run.counts[classes] = number = run.counts.get(classes, -1) + 1
        mark = HookChild(f"{classes}:{number}")
        if (reused := self._reused) is None:
            return mark
        if parent not in run.children:
            run.children[parent] = self.by_slot(parent)
        if (child := run.children[parent].get(mark.slot)) is not None and self._load is not None:
            self._load(child)
        if child is None or not world.alive(child):
            return mark
        data = (each for each in self._internals.components(child) if self._component_types.any_in([each]))
        reused.setdefault(child, [self._copy(each) for each in data])
        for component in components:
            if world.alive(child) and world.try_get(child, type(component)) is None:
                world.add(child, component)
        return child

    def _is_within(self, entity: Entity, root: Entity) -> bool:
        while entity != root and (link := self._world.try_get(entity, Parent)) is not None:
            entity = link.entity
        return entity == root

    def _put_back(self, child: Entity, saved: Any) -> None:
        if (live := self._world.try_get(child, type(saved))) is None or live is saved:
            return
        for name in saved_fields(type(saved)):
            if hasattr(saved, name):
                value = getattr(saved, name)
                if fingerprint_of(value) != fingerprint_of(getattr(live, name, None)):
                    object.__setattr__(live, name, value)
