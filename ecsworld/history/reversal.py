"""Takes one step back, a slice at a time. Redo is the reversal of an undo."""

import copy
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

import numpy as np

from ecsworld.block_ticks.block_entities import BlockEntityIndex, despawn_orphans, put_at, stashed_block
from ecsworld.block_ticks.ticks import BlockTicks, TickQueue
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import AtBlock
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.history.boxes import BlockBox
from ecsworld.history.changes import BoxChange, CellChanges
from ecsworld.history.slices import CELL_COST, ENTITY_COST, LandLoader, Slices, land_cost, write_cost
from ecsworld.history.steps import UndoStep
from ecsworld.maths import Array, Cell
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.storage.store import VoxelStore

_FORGETTING_COST = 700
"""For a chunk, most of it to generate the land again."""


def reversal_cost(store: VoxelStore, steps: Iterable[UndoStep]) -> int:
    cost = 0
    for step in steps:
        cost += sum(map(_cost, step.changes)) + ENTITY_COST * (len(step.entities) + len(step.spawned) + len(step.moved))
        cost += land_cost(store, [change.box for change in step.changes if isinstance(change, BoxChange)])
    return cost


def _cost(change: BoxChange | CellChanges) -> int:
    return write_cost(change.box) if isinstance(change, BoxChange) else CELL_COST * len(change.cells)


def _first_box(change: BoxChange | CellChanges) -> BlockBox:
    return change.box if isinstance(change, BoxChange) else BlockBox(cell := next(iter(change.cells)), cell)


class StepReversal:
    """Its writes are recorded in the inverse step, inside recording()."""

    def __init__(
        self, world: World, step: UndoStep, inverse: UndoStep, recording: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._world, self._step, self._inverse, self._recording = world, step, inverse, recording
        self._store, self._ids = world.resource(VoxelStore), world.resource(BlockIds)
        self._index = world.try_resource(BlockEntityIndex)
        self._is_open_space: Array = np.zeros(0, bool)
        self._skipped = 0
        self._is_exact = True
        """Whether every cell was as the step left it."""

    def run(self) -> Slices[int]:
        """Returns how many cells were skipped because they have changed since."""
        step, index = self._step, self._index
        movers: list[tuple[Entity, Cell, Cell]] = []
        if index is not None:
            yield from self._remove_spawned(index)
            movers = self._lift_moved(index)
        present = set(() if index is None else index.entities.values())
        yield from self._each_change(self._revert)
        if not (self._is_exact or self._inverse.is_empty):
            yield from self._each_change(self._mend)
        yield from self._forget_edits()
        if index is not None:
            despawn_orphans(self._world)
            for entity, source, target in movers:
                self._move_back(index, entity, source, target, present)
                yield ENTITY_COST
            yield from self._restore_entities(index, present)
            self._restore_components(index)
        if (ticks := self._world.try_resource(BlockTicks)) is not None:
            for cell, (name, seconds) in step.ticks.items():
                with self._recording():
                    if self._store.state(cell).type.key == name:
                        ticks.cancel(cell)
                        ticks.schedule(cell, seconds)
                yield 0
        return self._skipped

    def _each_change(self, act: Callable[[BoxChange | CellChanges], None]) -> Slices[None]:
        changes = self._step.changes[::-1]
        land = LandLoader(self._store, list(map(_first_box, changes)))
        for number, change in enumerate(changes):
            yield from land.load(number)
            with self._recording():
                act(change)
            if self._step.floating and (queue := self._world.try_resource(TickQueue)) is not None:
                for cell in self._step.floating.intersection(queue.loose):
                    del queue.loose[cell]
            yield _cost(change)

    def _forget_edits(self) -> Slices[None]:
        """What is back as the land has it is no edit any more, or it would outlast the scene's wall that it was."""
        boxes = list(self._step.written.values())
        land = LandLoader(self._store, boxes)
        for number, box in enumerate(boxes):
            yield from land.load(number)
            self._store.forget_idle_edits(*box)
            yield _FORGETTING_COST

    def _revert(self, change: BoxChange | CellChanges) -> None:
        store, (before, after) = self._store, change.unpacked()
        if isinstance(change, BoxChange):
            store.write(change.box.low, self._reverting(before, after, store.read(*change.box)), exact=True)
            return
        ids = self._reverting(before, after, np.array([store.block(*cell) for cell in change.cells], np.uint16))
        for cell, block in zip(reversed(change.cells), ids.tolist()[::-1], strict=True):
            if block != UNEDITED:
                store.set(cell, block, exact=True)

    def _reverting(self, before: Array, after: Array, now: Array) -> Array:
        """The ids that revert a change, with UNEDITED for what is left alone."""
        ids = before.copy()
        differs = (now != after) & (after != UNEDITED)
        if differs.any():
            ids[differs] = self._reverting_changed(before[differs], after[differs], now[differs])
        return ids

    def _reverting_changed(self, before: Array, after: Array, now: Array) -> Array:
        plain, is_open_space = self._ids.joins().plain, self._open_space()
        wanted, only_joined = now != before, plain[before] == plain[after]
        # Water that has run into a hole, an arm that a fence has grown and a door that was opened are no later edits.
        intact = (is_open_space[now] & is_open_space[after]) | ((plain[now] == plain[after]) & ~only_joined)
        lost = wanted & ~intact & ~(is_open_space[before] & is_open_space[after])
        self._skipped += int(np.count_nonzero(lost & ~only_joined))
        self._is_exact &= not (lost & (plain[now] != plain[after])).any()
        return np.where(wanted & intact, before, np.uint16(UNEDITED))

    def _open_space(self) -> Array:
        """By id, whether it is air or a liquid."""
        if len(self._is_open_space) != len(states := self._ids.states):
            self._is_open_space = np.array([state.type.shape in ("empty", "liquid") for state in states])
        return self._is_open_space

    def _mend(self, change: BoxChange | CellChanges) -> None:
        """Where cells were skipped, what came back beside them may be half a door, or a fence that joins nothing."""
        store, joins = self._store, self._ids.joins()
        if isinstance(change, BoxChange):
            boxes = [(change.box, change.unpacked()[0])]
        else:
            boxes = [(BlockBox(cell, cell), np.full((1, 1, 1), old)) for cell, (old, _) in change.cells.items()]
        for box, before in boxes:
            if joins.is_half[before].any():
                store.drop_lone_halves(*box)
            now = store.read(*box)
            if (restored := joins.is_joined[now] & (now == before)).any():
                store.write(box.low, np.where(restored, joins.plain[before], UNEDITED).astype(np.uint16))

    def _remove_spawned(self, index: BlockEntityIndex) -> Slices[None]:
        for cell, (entity, block) in self._step.spawned.items():
            plain = self._ids.joins().plain
            if index.living(cell) == entity and plain[self._store.block(*cell)] == plain[block]:
                with self._recording():
                    index.orphan(cell, entity)
                despawn_orphans(self._world)
            yield ENTITY_COST

    def _lift_moved(self, index: BlockEntityIndex) -> list[tuple[Entity, Cell, Cell]]:
        """Takes them out of the index, so that they outlast their blocks."""
        step, movers = self._step, []
        for entity, source, target in step.moved:
            # The step may have gone on to destroy it, as when a sign loses its wall.
            if target in step.entities and entity in step.entities[target].entities and target not in index.entities:
                self._world.resource(EntityStash).unpack(step.entities.pop(target))
            if index.living(target) == entity:
                index.remove(target)
                movers.append((entity, source, target))
        return movers

    def _move_back(
        self, index: BlockEntityIndex, entity: Entity, source: Cell, target: Cell, present: set[Entity]
    ) -> None:
        if (at := self._world.try_get(entity, AtBlock)) is None:
            return
        for cell in (source, target):
            if self._make_room(index, cell, at.block, present):
                put_at(self._world, entity, cell)
                present.add(entity)
                self._inverse.moved += [(entity, target, source)] * (cell != target)
                return
        with self._recording():
            index.orphan(target, entity)

    def _restore_entities(self, index: BlockEntityIndex, present: set[Entity]) -> Slices[None]:
        for cell, stashed in self._step.entities.items():
            # An orphan that awaits despawning may be the very entity to restore.
            despawn_orphans(self._world)
            if self._make_room(index, cell, stashed_block(stashed).block, present):
                self._world.resource(EntityStash).unpack(stashed)
                self._inverse.spawned[cell] = next(iter(stashed.entities)), self._store.block(*cell)
            yield ENTITY_COST

    def _restore_components(self, index: BlockEntityIndex) -> None:
        for cell, before, after in self._step.replaced:
            if (entity := index.living(cell)) is not None and self._world.try_get(entity, type(after)) == after:
                self._world.add(entity, copy.copy(before))
                self._inverse.replaced.append((cell, after, before))

    def _make_room(self, index: BlockEntityIndex, cell: Cell, name: str, present: set[Entity]) -> bool:
        """Whether the cell has that block, and no data. Data that was made while the blocks came back gives way."""
        if index.name_at(cell) != name or index.living(cell) in present:
            return False
        if cell in index.entities:
            self._world.despawn(index.entities[cell])
        return True
