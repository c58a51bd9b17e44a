"""The props, lights and components that have left a scene, with what the game had made of them."""

from dataclasses import dataclass, field
from typing import Any

from ecsworld.ecs.entity import Entity
from ecsworld.resources.stash import Bundle, Stash
from ecsworld.scene.family import Member
from ecsworld.scene.places import Key

MOST_EDITS = 500
"""One is forgotten once this many later edits have each taken something out of the scene."""


@dataclass(slots=True, eq=False)
class Absent:
    key: Key
    name: str | None
    written: dict[str, Any]
    """Its table when it left."""
    entity: Entity
    bundle: Bundle
    edit: int
    spec: Member | None = None
    """None if it left in an earlier run, and so is only in the world's file."""
    despawned: bool = False
    """By the game, before it left."""
    has_data: bool = True


@dataclass(slots=True)
class Absences:
    members: dict[Entity, Absent] = field(default_factory=dict)
    """Oldest first."""
    edit: int = 0
    """How many edits have taken something out."""
    components: dict[Entity, dict[str, list[Any]]] = field(default_factory=dict)
    """By class name, one that a prop's table has stopped giving: as the table gave it, and as the game had it."""

    def forget_oldest(self, stash: Stash) -> None:
        for absent in [each for each in self.members.values() if each.edit <= self.edit - MOST_EDITS]:
            stash.discard(absent.bundle)
            self.components.pop(absent.entity, None)
            del self.members[absent.entity]
