"""The Entity type, and the components that the World itself handles."""

from dataclasses import dataclass
from typing import NewType

Entity = NewType("Entity", int)


@dataclass(frozen=True, slots=True)
class Parent:
    """Makes its entity a child: it moves with the parent and is despawned with it.

    To change the parent, add a new Parent.
    """

    entity: Entity


class Derived:
    """The base of a built-in component that the engine makes from an entity's others, and removes along with them.

    It is never stashed. A despawn removes it last, so the remove hooks of the others can still use it.
    """

    __slots__ = ()
