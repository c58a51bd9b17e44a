"""Where an avatar holds its item."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Derived, Entity


@dataclass(slots=True)
class ItemHand(Derived):
    model: object
    """The one that was searched."""
    node: Entity | None = None
