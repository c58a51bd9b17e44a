"""The undo and redo stacks of block edits."""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ecsworld.block_ticks.block_entities import BlockEntityIndex, despawn_orphans
from ecsworld.block_ticks.ticks import BlockTicks, TickQueue
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.components import AtBlock
from ecsworld.core.events import Stashing
from ecsworld.core.stash import EntityStash, StashedEntities, with_descendants
from ecsworld.core.time import STEP
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.history.changes import CELL_BYTES, BoxChange, CellChanges, air_or_liquid_ids, reversal
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.storage.store import VoxelStore

MAX_STEPS = 1000
MAX_BYTES = 32 * 2**20
MAX_BLOCKS = 8_000_000
"""In one write."""
MAX_SIDE_EFFECT_BYTES = MAX_BYTES // 4
"""Side effects past this size are not undone with their step: a plugin's block may go on writing for ever."""
ENTITY_BYTES = 1000


@dataclass(slots=True, eq=False)
class UndoStep:
    """One edit by the player, with its side effects so far, such as flowing water."""

    title: str
    number: int
    changes: list[BoxChange | CellChanges] = field(default_factory=list)
    """In the order that they were made."""
    entities: dict[Cell, StashedEntities] = field(default_factory=dict)
    """The block entities of the blocks that it removed."""
    ticks: dict[Cell, tuple[str, float]] = field(default_factory=dict)
    """Their pending ticks: the block's name, and the seconds that were left."""
    size: int = 0
    """In bytes."""


class History:
    """Records block writes by their cause. Undo skips cells that have changed since, so it destroys no later work."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._store, self._stash = world.resource(VoxelStore), world.resource(EntityStash)
        self._numbers = itertools.count(1)
        self._done: dict[int, UndoStep] = {}
        self._undone: list[UndoStep] = []
        self._inverse: UndoStep | None = None
        """While a step is undone or redone, the step that records those writes."""
        self.size = 0
        """In bytes."""
        self._store.before_write.append(self._record_write)

    def close(self) -> None:
        self._store.before_write.remove(self._record_write)
        if (index := self._world.try_resource(BlockEntityIndex)) is not None:
            index.on_orphaned = None
        for step in (*self._done.values(), *self._undone):
            self._discard(step)

    def begin(self, title: str) -> None:
        """Starts a step. Writes belong to it until the enclosing cause_scope ends."""
        while self._undone:
            self._discard(self._undone.pop())
        self._store.cause = number = next(self._numbers)
        self._done[number] = UndoStep(title, number)
        self._trim()

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        with cause_scope(self._store):
            self.begin(title)
            yield

    def undo(self) -> str:
        if not self._done:
            return "Nothing to undo."
        _, step = self._done.popitem()
        # Water that an earlier step poured may now flow on, so the side effects belong to that step.
        inverse, message = self._reverse(step, next(reversed(self._done), 0), "undo", "Undid")
        if inverse is not None:
            self._undone.append(inverse)
        return message

    def redo(self) -> str:
        if not self._undone:
            return "Nothing to redo."
        step = self._undone.pop()
        inverse, message = self._reverse(step, step.number, "redo", "Redid")
        if inverse is not None:
            self._done[step.number] = inverse
        return message

    def _reverse(self, step: UndoStep, cause: int, verb: str, past: str) -> tuple[UndoStep | None, str]:
        self._inverse = inverse = UndoStep(step.title, step.number)
        try:
            with cause_scope(self._store):
                self._store.cause = cause
                left = sum(map(self._revert, reversed(step.changes)))
                self._restore_ticks(step)
                self._restore_entities(step)
        finally:
            self._inverse = None
            self._discard(step)
        if not inverse.changes:
            return None, f"Cannot {verb} {step.title}: it has changed since."
        skipped = f", but for {block_count_text(left)} that changed since" if left else ""
        return inverse, f"{past} {step.title}{skipped}."

    def _revert(self, change: BoxChange | CellChanges) -> int:
        """Returns how many cells were skipped because they have changed since."""
        store, (before, after) = self._store, change.unpacked()
        is_air_or_liquid = air_or_liquid_ids(store.landscape.states)
        if isinstance(change, BoxChange):
            ids, left = reversal(before, after, store.read(change.low, change.high), is_air_or_liquid)
            store.write(change.low, ids)
            return left
        ids, left = reversal(before, after, np.array([store.block(*cell) for cell in change.cells]), is_air_or_liquid)
        for cell, block in zip(change.cells, ids.tolist(), strict=True):
            if block != UNEDITED:
                store.set(cell, block)
        return left

    def _restore_ticks(self, step: UndoStep) -> None:
        ticks = self._world.try_resource(BlockTicks)
        for cell, (name, seconds) in step.ticks.items():
            if ticks is not None and self._store.state(cell).type.key == name:
                ticks.cancel(cell)
                ticks.schedule(cell, seconds)

    def _restore_entities(self, step: UndoStep) -> None:
        if (index := self._world.try_resource(BlockEntityIndex)) is None:
            return
        # An orphan that awaits despawning may be the very entity to restore.
        despawn_orphans(self._world)
        for cell, stashed in step.entities.items():
            (at,) = (each for each in next(iter(stashed.entities.values())) if isinstance(each, AtBlock))
            if index.name_at(cell) == at.block and cell not in index.entities:
                self._stash.unpack(stashed)

    def _recording_step(self) -> UndoStep | None:
        if self._inverse is not None or not (cause := self._store.cause):
            return self._inverse
        # Work that an undone step left queued is recorded in the step before it.
        step = self._done.get(cause) or next((it for it in reversed(self._done.values()) if it.number < cause), None)
        return step if step is not None and step.size < MAX_SIDE_EFFECT_BYTES else None

    def _record_write(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        step = self._recording_step()
        if step is not None and math.prod(last - first + 1 for first, last in zip(low, high, strict=True)) > MAX_BLOCKS:
            step = None
        if (index := self._world.try_resource(BlockEntityIndex)) is not None:
            index.on_orphaned = None if step is None else partial(self._record_entity, step)
        if step is None:
            return
        self._record_ticks(step, low, high)
        if low != high:
            step.changes.append(change := BoxChange.of(low, high, self._store.read(low, high), blocks))
            self._grow(step, len(change.packed))
            return
        if not step.changes or not isinstance(run := step.changes[-1], CellChanges):
            step.changes.append(run := CellChanges())
        earlier = run.cells.get(low)
        run.cells[low] = earlier[0] if earlier else self._store.block(*low), int(np.asarray(blocks).item())
        self._grow(step, 0 if earlier else CELL_BYTES)

    def _record_ticks(self, step: UndoStep, low: Cell, high: Cell) -> None:
        if (queue := self._world.try_resource(TickQueue)) is None:
            return
        for cell in queue.scheduled if low != high else [low] * (low in queue.scheduled):
            if cell not in step.ticks and all(a <= at <= b for a, at, b in zip(low, cell, high, strict=True)):
                due, name = queue.scheduled[cell]
                step.ticks[cell] = name, max(due - queue.step, 0) * STEP

    def _record_entity(self, step: UndoStep, cell: Cell, entity: Entity) -> None:
        if cell not in step.entities:
            self._world.emit(Stashing(with_descendants(self._world, entity)))
            step.entities[cell] = stashed = self._stash.pack(entity, saved=False)
            self._grow(step, ENTITY_BYTES * len(stashed.entities))

    def _grow(self, step: UndoStep, size: int) -> None:
        step.size += size
        self.size += size
        self._trim(step)

    def _trim(self, growing: UndoStep | None = None) -> None:
        while len(self._done) > MAX_STEPS or (self.size > MAX_BYTES and len(self._done) > 1):
            if (oldest := next(iter(self._done.values()))) is growing:
                return
            self._discard(self._done.pop(oldest.number))

    def _discard(self, step: UndoStep) -> None:
        self.size -= step.size
        for stashed in step.entities.values():
            self._stash.discard(stashed)


def block_count_text(blocks: int) -> str:
    return f"{blocks:,} block{'s' * (blocks != 1)}"
