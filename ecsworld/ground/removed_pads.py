"""The pads that are waiting to be removed."""

from ecsworld.ecs.entity import Entity


class RemovedPads(list[Entity]):
    """The props that have stopped levelling the ground since the levelling system last ran. They may be despawned."""
