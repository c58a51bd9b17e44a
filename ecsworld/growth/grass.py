"""Spreads grass onto the touched dirt of a chunk, and turns its covered grass to dirt."""

from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.growth.boxes import box_around, dilated, edited, index_in, stamped
from ecsworld.growth.kinds import COVER, DIRT, GRASS, OPAQUE, GrowthKinds
from ecsworld.growth.light import is_lit
from ecsworld.growth.pending import MAX_WRITES, UNTIMED, PendingGrowth
from ecsworld.growth.tuning import seconds_for
from ecsworld.growth.undo import kept_for_redo
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.maths import Cell
from ecsworld.voxel.layout import Key, chunks_touching
from ecsworld.voxel.storage.store import VoxelStore

SOONEST = 4.0
"""Seconds between two visits."""


def tend_soil(world: World, key: Key) -> None:
    """Dirt with no grass beside it stays in the table, and costs nothing until some comes."""
    pending, store, kinds = world.resource(PendingGrowth), world.resource(VoxelStore), world.resource(GrowthKinds)
    soil, now, seed = pending.soil, world.resource(Time).elapsed, world.resource(StartOptions).seed
    if key not in soil.chunks:
        return
    box = box_around(soil.chunks[key], 1)
    flags = kinds.flags.take(store.read(*box))
    own, above = flags[:, :-1], flags[:, 1:]
    bare, smothered = (own & DIRT > 0) & (above & COVER == 0), (own & GRASS > 0) & (above & OPAQUE > 0)
    may_change = bare | smothered
    if key in store.landscape.overlay:
        may_change &= (edited(store, box) | ~stamped(store, box))[:, :-1]
    will_change, kept = smothered | dilated(flags & GRASS > 0)[:, :-1], kept_for_redo(world, box)
    changes: list[tuple[Cell, str]] = []
    waits = []
    for cell, due in list(soil.chunks[key].items()):
        at, (x, y, z) = index_in(box, cell), cell
        if not may_change.item(at):
            soil.drop(cell)
        elif not will_change.item(at):
            if due != UNTIMED:
                soil.put(cell, UNTIMED)
        elif due > now or (due != UNTIMED and len(changes) >= MAX_WRITES):
            waits.append(due - now)
        elif due == UNTIMED or kept.item(at) or not (smothered.item(at) or is_lit(world, (x, y + 1, z))):
            waits.append(seconds_for("grass", seed, *cell))
            soil.put(cell, now + waits[-1])
        else:
            changes.append((cell, "dirt" if smothered.item(at) else "grass"))
    for cell, name in changes:
        store.cause = soil.drop(cell)
        with world.resource(GrowthWatcher).ignoring():
            store.set(cell, kinds.id(name))
        for near in chunks_touching(cell, cell, 1):
            if near in soil.chunks:
                pending.visit("soil", near, SOONEST)
    if waits:
        pending.visit("soil", key, max(min(waits), SOONEST))
