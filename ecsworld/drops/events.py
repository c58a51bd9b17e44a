"""The events of dropped items."""

from dataclasses import dataclass

from ecsworld.components.items import Stack
from ecsworld.ecs.entity import Entity


@dataclass(frozen=True, slots=True)
class PickedUp:
    """That much of a dropped item has gone into a player's Inventory."""

    stack: Stack
    by: Entity
