"""What the player has built, to undo and redo."""

import itertools
import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ecsworld.block_ticks.block_entities import BlockEntityIndex, despawn_gone
from ecsworld.block_ticks.ticks import BlockTicks, TickQueue
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import AtBlock
from ecsworld.core.events import Stashing
from ecsworld.core.stash import EntityStash, StashedEntities, family_of
from ecsworld.core.time import STEP
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.history.changes import CELL_BYTES, BoxChange, CellChanges, open_ids, reversal
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.storage.store import VoxelStore

MOST_STEPS = 1000
MOST_BYTES = 32 * 2**20
MOST_BLOCKS = 8_000_000
"""In one write."""
MOST_FOLLOWING = MOST_BYTES // 4
"""Bytes. What a step sets off after that is not undone with it: a plugin's block may go on writing for ever."""
ENTITY_BYTES = 1000


@dataclass(slots=True, eq=False)
class UndoStep:
    """One edit by the player, and all that it has set off so far."""

    title: str
    number: int
    changes: list[BoxChange | CellChanges] = field(default_factory=list)
    """In the order that they were made."""
    entities: dict[Cell, StashedEntities] = field(default_factory=dict)
    """Those of the blocks that it took away."""
    ticks: dict[Cell, tuple[str, float]] = field(default_factory=dict)
    """Likewise their pending ticks: the block, and the seconds that were left."""
    size: int = 0
    """In bytes."""


class History:
    """A cell that something else has changed since is left as it is, so undoing destroys no later work."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._store, self._stash = world.resource(VoxelStore), world.resource(EntityStash)
        self._numbers = itertools.count(1)
        self._done: dict[int, UndoStep] = {}
        self._undone: deque[UndoStep] = deque()
        self._opposite: UndoStep | None = None
        """While a step is being reversed, the one that will reverse that."""
        self.size = 0
        """In bytes."""
        self._store.before_write.append(self._note_write)

    def close(self) -> None:
        self._store.before_write.remove(self._note_write)
        if (index := self._world.try_resource(BlockEntityIndex)) is not None:
            index.on_gone = None
        for step in (*self._done.values(), *self._undone):
            self._forget(step)

    def begin(self, title: str) -> None:
        """Writes belong to the new step until the store's cause is reset."""
        while self._undone:
            self._forget(self._undone.pop())
        self._store.cause = number = next(self._numbers)
        self._done[number] = UndoStep(title, number)
        self._trim()

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        cause = self._store.cause
        self.begin(title)
        try:
            yield
        finally:
            self._store.cause = cause

    def undo(self) -> str:
        if not self._done:
            return "Nothing to undo."
        _, step = self._done.popitem()
        # Water that an earlier step poured may now run on, and is that one's doing.
        opposite, message = self._reverse(step, next(reversed(self._done), 0), "undo", "Undid")
        if opposite is not None:
            self._undone.append(opposite)
        return message

    def redo(self) -> str:
        if not self._undone:
            return "Nothing to redo."
        step = self._undone.pop()
        opposite, message = self._reverse(step, step.number, "redo", "Redid")
        if opposite is not None:
            self._done[step.number] = opposite
        return message

    def _reverse(self, step: UndoStep, cause: int, verb: str, past: str) -> tuple[UndoStep | None, str]:
        outer, self._store.cause = self._store.cause, cause
        self._opposite = opposite = UndoStep(step.title, step.number)
        try:
            left = sum(map(self._take_back, reversed(step.changes)))
            self._return_ticks(step)
            self._return_entities(step)
        finally:
            self._opposite, self._store.cause = None, outer
            self._forget(step)
        if not opposite.changes:
            return None, f"Cannot {verb} {step.title}: it has changed since."
        return opposite, f"{past} {step.title}" + (f", but for {counted(left)} that changed since." if left else ".")

    def _take_back(self, change: BoxChange | CellChanges) -> int:
        """Returns how many cells had to stay."""
        store, (before, after) = self._store, change.unpacked()
        is_open = open_ids(self._world.resource(BlockIds).states)
        if isinstance(change, BoxChange):
            ids, left = reversal(before, after, store.read(change.low, change.high), is_open)
            store.write(change.low, ids)
            return left
        ids, left = reversal(before, after, np.array([store.block(*cell) for cell in change.cells]), is_open)
        for cell, block in zip(change.cells, ids.tolist(), strict=True):
            if block != UNEDITED:
                store.set(cell, block)
        return left

    def _return_ticks(self, step: UndoStep) -> None:
        ticks, states = self._world.try_resource(BlockTicks), self._world.resource(BlockIds).states
        for cell, (name, seconds) in step.ticks.items():
            if ticks is not None and states[self._store.block(*cell)].type.name == name:
                ticks.cancel(cell)
                ticks.schedule(cell, seconds)

    def _return_entities(self, step: UndoStep) -> None:
        if (index := self._world.try_resource(BlockEntityIndex)) is None:
            return
        # Those on their way out may be the very ones that are wanted back.
        despawn_gone(self._world)
        for cell, bundle in step.entities.items():
            (at,) = (each for each in next(iter(bundle.entities.values())) if isinstance(each, AtBlock))
            if index.name_at(cell) == at.block and cell not in index.entities:
                self._stash.unpack(bundle)

    def _recording(self) -> UndoStep | None:
        if self._opposite is not None or not (cause := self._store.cause):
            return self._opposite
        # What an undone step had left waiting falls to the one before it.
        step = self._done.get(cause) or next((it for it in reversed(self._done.values()) if it.number < cause), None)
        return step if step is not None and step.size < MOST_FOLLOWING else None

    def _note_write(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        step = self._recording()
        if (
            step is not None
            and math.prod(last - first + 1 for first, last in zip(low, high, strict=True)) > MOST_BLOCKS
        ):
            step = None
        if (index := self._world.try_resource(BlockEntityIndex)) is not None:
            index.on_gone = None if step is None else partial(self._keep_entity, step)
        if step is None:
            return
        self._keep_ticks(step, low, high)
        if low != high:
            step.changes.append(change := BoxChange.of(low, high, self._store.read(low, high), blocks))
            self._grow(step, len(change.packed))
            return
        if not step.changes or not isinstance(run := step.changes[-1], CellChanges):
            step.changes.append(run := CellChanges())
        earlier = run.cells.get(low)
        run.cells[low] = earlier[0] if earlier else self._store.block(*low), int(np.asarray(blocks).item())
        self._grow(step, 0 if earlier else CELL_BYTES)

    def _keep_ticks(self, step: UndoStep, low: Cell, high: Cell) -> None:
        if (queue := self._world.try_resource(TickQueue)) is None:
            return
        for cell in queue.scheduled if low != high else [low] * (low in queue.scheduled):
            if cell not in step.ticks and all(a <= at <= b for a, at, b in zip(low, cell, high, strict=True)):
                due, name = queue.scheduled[cell]
                step.ticks[cell] = name, max(due - queue.step, 0) * STEP

    def _keep_entity(self, step: UndoStep, cell: Cell, entity: Entity) -> None:
        if cell not in step.entities:
            self._world.emit(Stashing(family_of(self._world, entity)))
            step.entities[cell] = bundle = self._stash.pack(entity, saved=False)
            self._grow(step, ENTITY_BYTES * len(bundle.entities))

    def _grow(self, step: UndoStep, size: int) -> None:
        step.size += size
        self.size += size
        self._trim(step)

    def _trim(self, growing: UndoStep | None = None) -> None:
        while len(self._done) > MOST_STEPS or (self.size > MOST_BYTES and len(self._done) > 1):
            if (oldest := next(iter(self._done.values()))) is growing:
                return
            self._forget(self._done.pop(oldest.number))

    def _forget(self, step: UndoStep) -> None:
        self.size -= step.size
        for bundle in step.entities.values():
            self._stash.discard(bundle)


def counted(blocks: int) -> str:
    return f"{blocks:,} block{'s' * (blocks != 1)}"
