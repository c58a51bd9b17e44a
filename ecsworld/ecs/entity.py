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


class RemovedLast:
    """The base of a built-in component that a despawn removes after the others, so that their hooks can use it."""

    __slots__ = ()


class Derived(RemovedLast):
    """The base of a built-in component that the engine makes from an entity's others, and removes along with them.

    It is never stashed.
    """

    __slots__ = ()
