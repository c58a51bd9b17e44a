"""The props, lights and components that have left a scene, with what the game had made of them."""

from dataclasses import dataclass, field
from typing import Any

from ecsworld.components import Parent, Transform
from ecsworld.core.stash import EntityStash, StashedEntities
from ecsworld.ecs.entity import Entity
from ecsworld.files.toml.places import Key
from ecsworld.scene.family import Member

MOST_EDITS = 500
"""One is forgotten once this many later edits have each taken something out of the scene."""
MOST_PLACES = 200
"""For each prop: as many as prop mode can undo."""
MOST_ABSENT = 10_000
"""Beyond this many the oldest are forgotten, plain ones first. Those of the last edit never are."""


@dataclass(frozen=True, slots=True)
class Rider:
    entity: Entity
    parent: Parent
    local: Transform
    placed: Transform
    """Where it was set down."""


@dataclass(slots=True, eq=False)
class Absent:
    key: Key
    name: str | None
    written: dict[str, Any]
    """Its table when it left."""
    entity: Entity
    bundle: StashedEntities
    edit: int
    spec: Member | None = None
    """None if it left in an earlier run, and so is only in the world's file."""
    despawned: bool = False
    """By the game, before it left."""
    has_data: bool = True
    riders: list[Rider] = field(default_factory=list)


@dataclass(slots=True)
class Absences:
    members: dict[Entity, Absent] = field(default_factory=dict)
    """Oldest first."""
    edit: int = 0
    """How many edits have taken something out."""
    components: dict[Entity, dict[str, list[Any]]] = field(default_factory=dict)
    """By class name, one that a prop's table has stopped giving: as the table gave it, and as the game had it."""
    places: dict[Entity, dict[tuple[object, ...], object]] = field(default_factory=dict)
    """What the game had in a Transform that an edit has overruled, by the field and what the table said of it."""

    def forget_details(self, entity: Entity) -> None:
        self.components.pop(entity, None)
        self.places.pop(entity, None)

    def forget_oldest(self, stash: EntityStash) -> None:
        expired = [each for each in self.members.values() if each.edit <= self.edit - MOST_EDITS]
        spare = [each for each in self.members.values() if self.edit - MOST_EDITS < each.edit < self.edit]
        excess = max(len(self.members) - len(expired) - MOST_ABSENT, 0)
        for absent in (*expired, *sorted(spare, key=lambda each: each.has_data)[:excess]):
            stash.discard(absent.bundle)
            self.forget_details(absent.entity)
            del self.members[absent.entity]
