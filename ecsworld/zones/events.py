"""The events of zones."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity


@dataclass(frozen=True, slots=True)
class Entered:
    """A body has come into a zone."""

    zone: Entity
    entity: Entity


@dataclass(frozen=True, slots=True)
class Left:
    """A body that Entered is no longer in that zone. Either may have been despawned."""

    zone: Entity
    entity: Entity
