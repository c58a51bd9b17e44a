"""The undo and redo stacks of block edits."""

import copy
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np

from ecsworld.block_ticks.block_entities import BlockEntityIndex, empty_contents
from ecsworld.block_ticks.supports import SupportChecker
from ecsworld.block_ticks.ticks import TickQueue
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.components import Inventory
from ecsworld.core.autosave_hold import AutosaveHold
from ecsworld.core.events import Stashing
from ecsworld.core.stash import EntityStash, with_descendants
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.history.boxes import BlockBox
from ecsworld.history.changes import CELL_BYTES, MAX_CELLS_IN_A_RUN, BoxChange, CellChanges
from ecsworld.history.jobs import EditJobs, Work
from ecsworld.history.reversal import StepReversal, reversal_cost
from ecsworld.history.slices import Slices
from ecsworld.history.steps import UndoStep
from ecsworld.maths import Array, Cell
from ecsworld.voxel.storage.chunks import chunk_parts
from ecsworld.voxel.storage.store import VoxelStore

MAX_STEPS = 1000
MAX_BYTES = 32 * 2**20
"""The latest step is kept whatever its size."""
MAX_BLOCKS = 8_000_000
"""In one write."""
MAX_SIDE_EFFECT_BYTES = MAX_BYTES // 4
"""Side effects past this size are not undone with their step: a plugin's block may go on writing for ever."""
ENTITY_BYTES = 1000


class History:
    """Records block writes by their cause. Undo skips cells that have changed since, so it destroys no later work."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._store, self._stash = world.resource(VoxelStore), world.resource(EntityStash)
        self._numbers = itertools.count(1)
        self._done: dict[int, UndoStep] = {}
        self._undone: list[UndoStep] = []
        self._direct: UndoStep | None = None
        """The step of the job that is writing now."""
        self._edits = 0
        """How many steps have been added."""
        self.size = 0
        """In bytes."""
        self._store.before_write.append(self._record_write)

    @property
    def reversing(self) -> UndoStep | None:
        """The step that holds the writes of the undo or redo that is writing now."""
        return self._direct if self._direct is not None and self._direct.is_reversal else None

    @property
    def undone(self) -> tuple[UndoStep, ...]:
        """The steps that redo would reverse."""
        return tuple(self._undone)

    def close(self) -> None:
        self._store.before_write.remove(self._record_write)
        self._send_orphans_to(None)
        for step in (*self._done.values(), *self._undone):
            self._discard(step)

    def begin(self, title: str) -> None:
        """Starts a step. Writes belong to it until the enclosing cause_scope ends."""
        self._store.cause = next(self._numbers)
        self._add(UndoStep(title, self._store.cause))

    @contextmanager
    def open_step(self, title: str, carries_data: bool = False) -> Iterator[UndoStep]:
        """A step for a job, which may last many frames. It joins the history with its first change."""
        step = UndoStep(title, next(self._numbers), carries_data, is_job=True, is_open=True)
        try:
            yield step
        finally:
            step.is_open = False

    @contextmanager
    def recording(self, step: UndoStep, cause: int | None = None) -> Iterator[None]:
        """Writes inside the block go in an open step. Never yield a slice inside it: other writes would too."""
        with cause_scope(self._store):
            self._store.cause, self._direct = step.number if cause is None else cause, step
            self._send_orphans_to(step)
            try:
                yield
            finally:
                self._direct = None
                if not (step.is_reversal or step.is_empty or step.number in self._done):
                    self._add(step)

    def note_replacement(self, title: str, cell: Cell, before: object, after: object) -> None:
        """Adds a step in which a block entity's component was replaced. It keeps these, so pass copies."""
        self._add(UndoStep(title, next(self._numbers), replaced=[(cell, before, after)]))

    def undo(self, count: int = 1) -> str:
        return self._world.resource(EditJobs).run("undoing", self._walk(count, next(self._numbers), forwards=False))

    def redo(self, count: int = 1) -> str:
        return self._world.resource(EditJobs).run("redoing", self._walk(count, next(self._numbers), forwards=True))

    def _walk(self, count: int, asked_at: int, forwards: bool) -> Work:
        """What the player builds while this waits its turn is not what was meant. Jobs ahead of it are."""
        verb, past = ("redo", "Redid") if forwards else ("undo", "Undid")
        latest_first = reversed(self._undone if forwards else self._done.values())
        steps = list(itertools.islice((step for step in latest_first if step.is_job or step.number < asked_at), count))
        if not steps:
            return f"Nothing to {verb}."
        boxes = (change.box for step in steps for change in step.changes if isinstance(change, BoxChange))
        self._world.resource(EditJobs).protect(boxes)
        yield reversal_cost(self._store, steps)
        taken, left = [], 0
        for step in steps:
            # The player may have built meanwhile, which drops what was undone, and may drop the oldest steps.
            if step in self._undone or self._done.get(step.number) is step:
                has_effect, skipped = yield from self._reverse(step, forwards)
                taken += [step.title] * has_effect
                left += skipped
        if not taken:
            return f"Cannot {verb} {steps[0].title}: it has changed since."
        what = taken[0] if len(taken) == 1 else f"{len(taken):,} steps"
        return f"{past} {what}{f', but for {block_count_text(left)} that changed since' * bool(left)}."

    def _reverse(self, step: UndoStep, forwards: bool) -> Slices[tuple[bool, int]]:
        """Returns whether that changed anything, and how many cells were skipped."""
        if forwards:
            self._undone.remove(step)
        else:
            del self._done[step.number]
        # Water that an earlier step poured may now flow on, so an undo's side effects belong to that step.
        cause = step.number if forwards else next(reversed(self._done), 0)
        inverse = UndoStep(step.title, step.number, step.carries_data, is_reversal=True, is_job=step.is_job)
        edits = self._edits
        try:
            with self._world.resource(AutosaveHold).holding(bool(step.moved or step.entities)):
                reversal = StepReversal(self._world, step, inverse, partial(self.recording, inverse, cause))
                left = yield from reversal.run()
        finally:
            self._discard(step)
            if inverse.is_empty or (edits != self._edits and not forwards):
                self._discard(inverse)
            elif forwards:
                self._done[step.number] = inverse
            else:
                self._undone.append(inverse)
        return not inverse.is_empty, left

    def _add(self, step: UndoStep) -> None:
        while self._undone:
            self._discard(self._undone.pop())
        self._done[step.number] = step
        self._edits += 1
        self._trim(step)

    def _recording_step(self) -> UndoStep | None:
        if self._direct is not None or not (cause := self._store.cause):
            return self._direct
        # Work that an undone step left queued is recorded in the step before it.
        step = self._done.get(cause) or next((it for it in reversed(self._done.values()) if it.number < cause), None)
        return step if step is not None and step.side_effect_size < MAX_SIDE_EFFECT_BYTES else None

    def _record_write(self, low: Cell, high: Cell, blocks: int | Array) -> None:
        step, box = self._recording_step(), BlockBox(low, high)
        if step is not None and box.volume > MAX_BLOCKS:
            step = None
        self._send_orphans_to(step)
        if step is None:
            return
        if (queue := self._world.try_resource(TickQueue)) is not None:
            for cell, tick in queue.pending_in(low, high).items():
                step.ticks.setdefault(cell, tick)
            if floating := set(self._world.resource(SupportChecker).floating_on(low, high)) - step.floating:
                step.floating |= floating
                self._grow(step, CELL_BYTES * len(floating))
        for key, start, end in chunk_parts(low, high):
            step.written[key] = step.written.get(key, BlockBox(start, end)).around(BlockBox(start, end))
        if low == high:
            self._record_cell(step, low, int(np.asarray(blocks).item()))
            return
        written = np.broadcast_to(np.asarray(blocks, np.uint16), box.size)
        for part in box.slices():
            if (change := BoxChange.of(part, self._store.read(*part), written[part.within(box)])) is not None:
                step.changes.append(change)
                self._grow(step, CELL_BYTES + len(change.packed))

    def _record_cell(self, step: UndoStep, cell: Cell, block: int) -> None:
        if (before := self._store.block(*cell)) == block:
            return
        run = step.changes[-1] if step.changes else None
        if not isinstance(run, CellChanges) or (len(run.cells) >= MAX_CELLS_IN_A_RUN and cell not in run.cells):
            step.changes.append(run := CellChanges())
        earlier = run.cells.get(cell)
        run.cells[cell] = earlier[0] if earlier else before, block
        self._grow(step, 0 if earlier else CELL_BYTES)

    def _send_orphans_to(self, step: UndoStep | None) -> None:
        if (index := self._world.try_resource(BlockEntityIndex)) is not None:
            index.on_orphaned = None if step is None else partial(self._record_entity, step)

    def _record_entity(self, step: UndoStep, cell: Cell, entity: Entity) -> None:
        if cell in step.spawned and step.spawned[cell][0] == entity:
            del step.spawned[cell]  # It was not there before the step.
        elif cell not in step.entities:
            self._world.emit(Stashing(with_descendants(self._world, entity)))
            step.entities[cell] = stashed = self._stash.pack(entity, saved=False)
            self._grow(step, ENTITY_BYTES * len(stashed.entities))
            if step.carries_data and step is self._direct and step.is_reversal:
                # The stash shares built-in components with the entity, and redo must find an Inventory full.
                for row in stashed.entities.values():
                    row[:] = [copy.copy(each) if isinstance(each, Inventory) else each for each in row]
                empty_contents(self._world, entity)

    def _grow(self, step: UndoStep, size: int) -> None:
        step.size += size
        step.side_effect_size += size * (step is not self._direct)
        self.size += size
        self._trim(step)

    def _trim(self, growing: UndoStep) -> None:
        while len(self._done) > MAX_STEPS or (self.size > MAX_BYTES and len(self._done) > 1):
            if (oldest := next(iter(self._done.values()))) is growing or oldest.is_open:
                return
            self._discard(self._done.pop(oldest.number))

    def _discard(self, step: UndoStep) -> None:
        self.size -= step.size
        for stashed in step.entities.values():
            self._stash.discard(stashed)


def block_count_text(blocks: int) -> str:
    return f"{blocks:,} block{'s' * (blocks != 1)}"
