"""Keeps Python's cycle collector from walking the whole world in the middle of a frame."""

import gc

from ecsworld.blocks.heap import CollectorState
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.time import Time
from ecsworld.ecs.world import World

LARGE_LOAD = 300
"""Jobs waiting. Only a start, a jump or a new radius makes so many, and flying does not."""


def garbage(world: World, dt: float) -> None:
    """A full collection takes tens of milliseconds, nearly all on modules, kernels and chunks that are in use.

    So those are frozen, which hides them from it. They are still freed when their last reference goes; only a
    cycle among them, such as an old version of a plugin, stays. It is collected as the next large load begins, when
    one slow frame is least seen.
    """
    heap, waiting = world.resource(CollectorState), world.resource(PendingWork).total
    was_loading, heap.loading = heap.loading, waiting > (0 if heap.loading else LARGE_LOAD)
    if (was_loading == heap.loading and heap.frozen) or world.resource(Time).lockstep:
        return
    if heap.loading and heap.frozen:
        gc.unfreeze()
        gc.collect()
    else:
        gc.collect(1)
    gc.freeze()
    # With nothing left to walk, this only resets the count of survivors, which would put off the next collection.
    gc.collect()
    heap.frozen = True
