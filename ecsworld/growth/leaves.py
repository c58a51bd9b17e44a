"""Finds the natural leaves that cut logs held up, and removes them."""

import numpy as np

from ecsworld.blocks.events import BlockDislodged
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.growth.boxes import box_around, cells_in, dilated, edited, index_in, stamped
from ecsworld.growth.kinds import LEAVES, LOG, GrowthKinds
from ecsworld.growth.pending import GROWN, MAX_WRITES, PendingGrowth
from ecsworld.growth.tuning import seconds_for, tuning
from ecsworld.growth.undo import kept_for_redo
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Array, Cell, Vec3
from ecsworld.particles.particles import Particles
from ecsworld.voxel.layout import AIR, Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore

SOONEST, LATEST = 0.4, 30.0
"""Seconds between two visits."""
_DIAGONAL_STEPS = 2


def find_loose_leaves(world: World, key: Key) -> None:
    pending, reach = world.resource(PendingGrowth), tuning()["leaves"]["reach"]
    if key not in pending.cuts.chunks:
        return
    cuts = list(pending.cuts.chunks[key])
    cause, box = max(map(pending.cuts.drop, cuts)), box_around(cuts, 2 * reach + 1)
    store, now, seed = world.resource(VoxelStore), world.resource(Time).elapsed, world.resource(StartOptions).seed
    ids = store.read(*box)
    flags = world.resource(GrowthKinds).flags.take(ids)
    if not (leaves := flags & LEAVES > 0).any():
        return
    gone, is_edited = np.zeros(box.size, bool), edited(store, box)
    gone[*(np.array(cuts) - box.low).T] = True
    # Also through the gaps where leaves may have been, so that those which were cut off before go too.
    gaps = is_edited.copy()
    for near_key in chunks_touching(*box):
        for cell in filter(box.holds, pending.leaves.chunks.get(near_key, ())):
            gaps[index_in(box, cell)] = True
    near = _reached(gone & (flags & LOG == 0), leaves | (gaps & (ids == AIR)), reach + 1)
    loose = near & leaves & ~_reached(flags & LOG > 0, leaves, reach)
    for cell in _natural(world, box, cells_in(box.low, loose), is_edited):
        if pending.falling.get(cell) is None:
            pending.falling.put(cell, now + seconds_for("leaves", seed, *cell), cause)
            pending.visit("falling", (cell[0] >> 4, cell[2] >> 4), SOONEST)


def drop_leaves(world: World, key: Key) -> None:
    """Each is checked again, since its log may be back, or a player may have put other leaves there."""
    pending, store, now = world.resource(PendingGrowth), world.resource(VoxelStore), world.resource(Time).elapsed
    falling, reach = pending.falling, tuning()["leaves"]["reach"]
    if due := [cell for cell, time in falling.chunks.get(key, {}).items() if time <= now][:MAX_WRITES]:
        box = box_around(due, reach)
        flags = world.resource(GrowthKinds).flags.take(store.read(*box))
        leaves = flags & LEAVES > 0
        loose = leaves & ~_reached(flags & LOG > 0, leaves, reach)
        causes, kept = {cell: falling.drop(cell) for cell in due}, kept_for_redo(world, box, but_for=AIR)
        removed = []
        for cell in _natural(world, box, [cell for cell in due if loose[index_in(box, cell)]], edited(store, box)):
            if kept[index_in(box, cell)]:
                falling.put(cell, now + LATEST, causes[cell])
                continue
            removed.append((cell, store.state(cell)))
            store.cause = causes[cell]
            with world.resource(GrowthWatcher).ignoring():
                store.set(cell, AIR)
        particles = world.try_resource(Particles)
        for cell, state in removed:
            store.cause = causes[cell]
            world.emit(BlockDislodged(cell, state.type.name, str(state)))
            if particles is not None:
                middle = Vec3(*cell) + Vec3(0.5)
                particles.burst(middle, 5, block=str(state), speed=0.7, size=0.14, life=1.6, gravity=3, spread=0.45)
    if key in falling.chunks:
        wait = min(falling.chunks[key].values()) - now
        pending.visit("falling", key, max(wait, SOONEST if len(due) < MAX_WRITES else SOONEST / 8))


def _reached(start: Array, through: Array, steps: int) -> Array:
    for step in range(steps):
        start = start | (dilated(start, step < _DIAGONAL_STEPS) & through)
    return start


def _natural(world: World, box: BlockBox, cells: list[Cell], is_edited: Array) -> list[Cell]:
    """Those leaves that the terrain or a sapling made."""
    marks, is_placed = world.resource(PendingGrowth).leaves, is_edited | stamped(world.resource(VoxelStore), box)

    def is_natural(cell: Cell) -> bool:
        mark, at = marks.get(cell), index_in(box, cell)
        # Grown leaves are edits. A mark without one is left from a tree that was undone.
        return not is_placed[at] if mark is None or (mark == GROWN and not is_edited[at]) else mark == GROWN

    return list(filter(is_natural, cells))
