"""Ages the crops, bushes and saplings of a chunk."""

import math

import numpy as np

from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.growth.boxes import box_around, cells_in, edited, index_in, stamped
from ecsworld.growth.kinds import PLANT, WATER, GrowthKinds
from ecsworld.growth.light import is_lit
from ecsworld.growth.pending import MAX_WRITES, PendingGrowth
from ecsworld.growth.trees import grow_tree
from ecsworld.growth.tuning import TreeKind, seconds_for, tuning
from ecsworld.growth.undo import kept_for_redo
from ecsworld.growth.watcher import GrowthWatcher
from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Cell
from ecsworld.voxel.layout import HEIGHT, SIZE, Key
from ecsworld.voxel.storage.store import VoxelStore

SOONEST, LATEST = 5.0, 30.0
"""Seconds between two visits. The latest is how soon water that was poured counts."""


def tend_plants(world: World, key: Key) -> None:
    pending, store, kinds = world.resource(PendingGrowth), world.resource(VoxelStore), world.resource(GrowthKinds)
    if key not in pending.plants.chunks:
        return
    plants, field = pending.plants, _Field(world, key)
    changes: list[tuple[Cell, int | TreeKind, float]] = []
    wait = math.inf
    for cell, since in list(plants.chunks[key].items()):
        block = field.block(cell)
        stage = kinds.stage(block)
        if stage is None or (stage.beds is not None and field.block(_below(cell)) not in stage.beds):
            plants.drop(cell)
        elif (left := since + field.seconds(cell, block) - field.now) > 0:
            wait = min(wait, left)
        elif len(changes) >= MAX_WRITES:
            wait = 0.0
        elif field.kept[index_in(field.box, cell)]:
            wait = min(wait, LATEST)
        elif not is_lit(world, cell):
            plants.put(cell, field.now)
            wait = min(wait, LATEST)
        else:
            changes.append((cell, *field.aged(cell, block, since)))
    has_tried_tree = False
    for cell, becomes, since in changes:
        store.cause, block = plants.causes.get(cell, 0), field.block(cell)
        if store.block(*cell) != block:
            continue  # A tree has just grown there.
        if isinstance(becomes, int):
            with world.resource(GrowthWatcher).ignoring():
                store.set(cell, becomes)
            plants.drop(cell) if kinds.stage(becomes) is None else plants.put(cell, since)
        elif has_tried_tree:
            wait = 0.0
        else:
            has_tried_tree = True
            if not grow_tree(world, cell, becomes):
                plants.put(cell, field.now - field.seconds(cell, block) + tuning()["saplings"]["retry"])
        wait = min(wait, SOONEST)
    if key in plants.chunks:
        pending.visit("plants", key, min(max(wait, SOONEST), LATEST) if wait else 0.25)


def start_generated_plants(world: World, key: Key) -> None:
    """A village's crops. A scene's own stay as it gives them."""
    pending, store = world.resource(PendingGrowth), world.resource(VoxelStore)
    box = BlockBox.sized((key[0] * SIZE, 0, key[1] * SIZE), (SIZE, HEIGHT, SIZE))
    unripe = world.resource(GrowthKinds).flags.take(store.read(*box)) & PLANT > 0
    for cell in cells_in(box.low, unripe & ~edited(store, box) & ~stamped(store, box)) if unripe.any() else ():
        if pending.plants.get(cell) is None:
            pending.start_plant(cell, 0)


class _Field:
    """The blocks around a chunk's plants, read once."""

    def __init__(self, world: World, key: Key) -> None:
        self._kinds, self._seed = world.resource(GrowthKinds), world.resource(StartOptions).seed
        self.now, reach = world.resource(Time).elapsed, tuning()["crops"]["water_reach"]
        self.box = box_around(world.resource(PendingGrowth).plants.chunks[key], 0).grown((reach, 1, reach))
        self._ids = world.resource(VoxelStore).read(*self.box)
        self.kept = kept_for_redo(world, self.box)
        # Water counts at the height of the plant or of its bed.
        wet = self._kinds.flags.take(self._ids) & WATER > 0
        wet[:, 1:] |= wet[:, :-1].copy()
        for axis in (0, 2):
            wet = np.logical_or.reduce([np.roll(wet, steps, axis) for steps in range(-reach, reach + 1)])
        self._wet = wet

    def block(self, cell: Cell) -> int:
        return int(self._ids.item(index_in(self.box, cell)))

    def seconds(self, cell: Cell, block: int) -> float:
        """How long that age lasts there. It is infinite for the last."""
        if (stage := self._kinds.stage(block)) is None:
            return math.inf
        is_watered = stage.table == "crops" and self._wet.item(index_in(self.box, cell))
        speed: float = tuning()["crops"]["watered_speed"] if is_watered else 1.0
        return seconds_for(stage.table, self._seed, *cell) / speed

    def aged(self, cell: Cell, block: int, since: float) -> tuple[int | TreeKind, float]:
        """What it has become by now, and when it did."""
        while (stage := self._kinds.stage(block)) and (due := since + self.seconds(cell, block)) <= self.now:
            if isinstance(stage.becomes, TreeKind):
                return stage.becomes, due
            block, since = stage.becomes, due
        return block, since


def _below(cell: Cell) -> Cell:
    return cell[0], cell[1] - 1, cell[2]
