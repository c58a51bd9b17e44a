"""Keeps the game state of props, lights and components that were removed from the scene, in case they return."""

from dataclasses import dataclass, field
from typing import Any

from ecsworld.components import Parent, Transform
from ecsworld.core.stash import EntityStash, StashedEntities
from ecsworld.ecs.entity import Entity
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.scene.spec import ObjectSpec

MAX_EDITS = 500
"""A removed object is forgotten once this many later edits have each removed something."""
MAX_OVERRIDES = 200
"""Overridden transforms kept for each prop: as many as prop mode can undo."""
MAX_REMOVED = 10_000
"""Beyond this many the oldest are forgotten, those without data first. Those of the last edit never are."""


@dataclass(frozen=True, slots=True)
class DetachedChild:
    """An entity that was detached from a removed prop, to attach again if that returns."""

    entity: Entity
    parent: Parent
    local: Transform
    placed: Transform
    """Its transform in the world when it was detached."""


@dataclass(slots=True, eq=False)
class RemovedObject:
    key: KeyPath
    name: str | None
    raw_table: dict[str, Any]
    """Its TOML table when it was removed."""
    entity: Entity
    bundle: StashedEntities
    edit: int
    """The edit_count at its removal."""
    spec: ObjectSpec | None = None
    """None if it was removed in an earlier run, and so is only in the world's file."""
    despawned: bool = False
    """Whether the game had despawned it before it was removed."""
    has_data: bool = True
    detached: list[DetachedChild] = field(default_factory=list)
    copied: bool = False


@dataclass(slots=True)
class RemovedCopies:
    """What the game has taken away from a table's copies, by their ids."""

    despawned: set[int] = field(default_factory=set)
    detached: set[int] = field(default_factory=set)
    """Those that no longer have the parent that the scene gives them."""
    stripped: dict[int, set[type]] = field(default_factory=dict)
    reserved: dict[int, Entity] = field(default_factory=dict)
    """The dead entities that saved fields point at, for copies that are absent. Each returns as its entity."""


@dataclass(slots=True)
class RemovedState:
    objects: dict[Entity, RemovedObject] = field(default_factory=dict)
    """Oldest first."""
    edit_count: int = 0
    """The number of edits that have removed something."""
    components: dict[Entity, dict[str, list[Any]]] = field(default_factory=dict)
    """Components removed from a prop's table, by class name: the table's version, and the game's."""
    transforms: dict[Entity, dict[tuple[object, ...], object]] = field(default_factory=dict)
    """The game's values of Transform fields that an edit has overridden, by the field and its former keys."""

    def forget_details(self, entity: Entity) -> None:
        self.components.pop(entity, None)
        self.transforms.pop(entity, None)

    def forget_oldest(self, stash: EntityStash) -> None:
        expired = [each for each in self.objects.values() if each.edit <= self.edit_count - MAX_EDITS]
        older = [each for each in self.objects.values() if self.edit_count - MAX_EDITS < each.edit < self.edit_count]
        excess = max(len(self.objects) - len(expired) - MAX_REMOVED, 0)
        for removed in (*expired, *sorted(older, key=lambda each: each.has_data)[:excess]):
            stash.discard(removed.bundle)
            self.forget_details(removed.entity)
            del self.objects[removed.entity]
