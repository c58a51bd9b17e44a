"""Keeps Python's cycle collector from walking the whole world in the middle of a frame."""

import gc
from dataclasses import dataclass

from ecsworld.ecs.world import World
from ecsworld.resources.backlog import Backlog
from ecsworld.resources.time import Time

LARGE_LOAD = 300
"""Jobs waiting. Only a start, a jump or a new radius makes so many, and flying does not."""


@dataclass(slots=True)
class Heap:
    loading: bool = True
    frozen: bool = False

    def close(self) -> None:
        if self.frozen:
            gc.unfreeze()


def garbage(world: World, dt: float) -> None:
    """A full collection takes tens of milliseconds, nearly all on modules, kernels and chunks that are in use.

    So those are frozen, which hides them from it. They are still freed when their last reference goes; only a
    cycle among them stays until the game ends.
    """
    heap, waiting = world.resource(Heap), world.resource(Backlog).total
    loaded = heap.loading and not waiting
    heap.loading = waiting > (0 if heap.loading else LARGE_LOAD)
    if (loaded or not heap.frozen) and not world.resource(Time).lockstep:
        gc.collect(1)
        gc.freeze()
        heap.frozen = True
