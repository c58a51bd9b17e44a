"""The Entity type, and Parent, the one component that the World itself handles."""

from dataclasses import dataclass
from typing import NewType

Entity = NewType("Entity", int)


@dataclass(frozen=True, slots=True)
class Parent:
    """Makes its entity a child: it moves with the parent and is despawned with it.

    To change the parent, add a new Parent.
    """

    entity: Entity
