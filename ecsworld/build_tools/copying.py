"""The edits that take blocks, with their data, from one place to another. Each is the work of a job."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ecsworld.block_ticks.block_entities import put_at
from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.block_data import BlockData, DataPlacer, capture_data
from ecsworld.build_tools.clipboard import clipboard_of, copy_to_clipboard
from ecsworld.build_tools.limits import MAX_COPIED_ENTITIES, require_editable
from ecsworld.build_tools.painting import picker
from ecsworld.build_tools.patterns import Mix
from ecsworld.build_tools.writer import EditWriter, expected_cost, only_where, read_box
from ecsworld.components import AtBlock
from ecsworld.core.autosave_hold import AutosaveHold
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.history.history import block_count_text
from ecsworld.history.jobs import Work
from ecsworld.history.slices import ENTITY_COST, Slices
from ecsworld.maths import Array, Cell
from ecsworld.voxel.cells import plus
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import AIR, Key, chunks_touching
from ecsworld.voxel.region import palette_ids


def copy(world: World, player: Entity, box: BlockBox) -> Work:
    yield expected_cost(world, read=box.slices())
    yield from copy_to_clipboard(world, player, box)
    return f"Copied {block_count_text(box.volume)}."


def cut(world: World, player: Entity, box: BlockBox, leave: Mix, undoable: bool) -> Work:
    parts, pick = box.slices(), picker(world, leave)
    yield expected_cost(world, parts, parts)
    yield from copy_to_clipboard(world, player, box)
    with EditWriter.open(world, "cutting", undoable, carries_data=True) as writer:
        yield from writer.write(parts, lambda part, _: pick(part.size), is_cut=True)
    return f"Cut {block_count_text(box.volume)}."


def paste(world: World, player: Entity, low: Cell, skip_air: bool, undoable: bool) -> Work:
    region, data = clipboard_of(world, player)
    require_editable(box := BlockBox.sized(low, region.size))
    ids, parts = world.resource(BlockIds), box.slices()
    palette = palette_ids(region, ids.id)
    if skip_air:
        palette[palette == AIR] = UNEDITED
    yield expected_cost(world, written=parts) + ENTITY_COST * len(data.entities)
    with EditWriter.open(world, "pasting", undoable, carries_data=True) as writer:
        placer = DataPlacer(writer, data)

        def place_data(part: BlockBox, written: Array) -> Slices[None]:
            placer.drop_ticks(part, written)
            yield from placer.place(low, part)

        yield from writer.write(parts, lambda part, _: palette.take(region.cells[part.within(box)]), then=place_data)
    return "Pasted {} at {}, {}, {}.".format(block_count_text(writer.written), *low)


def stack(world: World, box: BlockBox, target: BlockBox, skip_air: bool, undoable: bool) -> Work:
    """Fills the target, which lies beside the box and is a whole number of times as large."""
    parts, count = target.slices(), target.volume // box.volume
    with EditWriter.open(world, "stacking", undoable, carries_data=True) as writer:
        entities = 0 if writer.index is None else count * len(writer.index.cells_in(*box))
        if entities > MAX_COPIED_ENTITIES:
            raise BadValueError(
                f"That would copy the data of {entities:,} blocks, and one edit takes up to {MAX_COPIED_ENTITIES:,}."
            )
        yield expected_cost(world, box.slices(), parts) + ENTITY_COST * entities
        source = yield from read_box(world, box)
        data = yield from capture_data(world, box)
        placer = DataPlacer(writer, data)

        def ids_for(part: BlockBox, _: Array) -> Array:
            spans = zip(part.low, part.high, box.low, box.size, strict=True)
            ids = source[np.ix_(*((np.arange(first, last + 1) - zero) % side for first, last, zero, side in spans))]
            return only_where(ids != AIR, ids) if skip_air else ids

        def place_data(part: BlockBox, written: Array) -> Slices[None]:
            placer.drop_ticks(part, written)
            for low in _repeats_touching(box, part) if data.entities or data.ticks else ():
                yield from placer.place(low, part)

        try:
            yield from writer.write(parts, ids_for, then=place_data)
        finally:
            data.discard(world)
    return f"Stacked {count:,} cop{'y' if count == 1 else 'ies'}, which changed {block_count_text(writer.changed)}."


def move(world: World, box: BlockBox, offset: Cell, leave: Mix, skip_air: bool, undoable: bool) -> Work:
    """The leading end goes first, and the old place is cleared last, so a save in between lacks no block."""
    target, pick = box.moved(offset), picker(world, leave)
    parts = target.slices(towards=offset)
    left_behind = [part for part in box.slices() if part.overlap(target) != part]
    yield expected_cost(world, box.slices(), parts + left_behind)
    source = yield from read_box(world, box)
    ticks = yield from capture_data(world, box, with_entities=False)

    def arriving(part: BlockBox, _: Array) -> Array:
        ids: Array = source[part.within(target)]
        if skip_air:
            is_air, ids = ids == AIR, only_where(ids != AIR, ids)
            if (old := part.overlap(box)) is not None:
                np.copyto(ids[old.within(part)], pick(old.size), where=is_air[old.within(part)])
        return ids

    def leaving(part: BlockBox, _: Array) -> Array:
        ids = pick(part.size).copy()
        if (covered := part.overlap(target)) is not None:
            ids[covered.within(part)] = UNEDITED
        return ids

    with EditWriter.open(world, "moving", undoable, carries_data=True) as writer:
        mover = _DataMover(writer, box, offset, ticks)
        with world.resource(AutosaveHold).holding(mover.has_entities):
            try:
                yield from writer.write(parts, arriving, then=mover.place)
            finally:
                mover.put_back()
        yield from writer.write(left_behind, leaving)
    return f"Moved {block_count_text(box.volume)}."


class _DataMover:
    """Block entities are moved, not copied, so no plugin sees one come or go. They wait outside the index."""

    def __init__(self, writer: EditWriter, box: BlockBox, offset: Cell, ticks: BlockData) -> None:
        self._writer, self._low, self._ticks = writer, plus(box.low, offset), DataPlacer(writer, ticks)
        self._waiting: defaultdict[Key, dict[Cell, tuple[Entity, Cell]]] = defaultdict(dict)
        """By the chunk and the cell that each goes to, with the cell that it was in."""
        if (index := writer.index) is not None:
            for cell in index.cells_in(*box):
                to = plus(cell, offset)
                self._waiting[to[0] >> 4, to[2] >> 4][to] = index.entities[cell], cell
                index.remove(cell)
        self.has_entities = bool(self._waiting)

    def place(self, part: BlockBox, written: Array) -> Slices[None]:
        writer, world, index = self._writer, self._writer.world, self._writer.index
        self._ticks.drop_ticks(part, written)
        yield from self._ticks.place(self._low, part)
        if index is None:
            return
        for to in [cell for key in chunks_touching(*part) for cell in self._waiting[key] if part.holds(cell)]:
            entity, cell = self._waiting[to[0] >> 4, to[2] >> 4].pop(to)
            if (at := world.try_get(entity, AtBlock)) is not None and index.name_at(to) == at.block:
                if to in index.entities:
                    world.despawn(index.entities[to])
                put_at(world, entity, to)
                if writer.step is not None:
                    with writer.recording():
                        writer.step.moved.append((entity, cell, to))
            elif at is not None:
                with writer.recording():
                    index.orphan(cell, entity)
            yield ENTITY_COST

    def put_back(self) -> None:
        """If the move has stopped half way, their blocks are still where they were."""
        for entity, cell in (each for cells in self._waiting.values() for each in cells.values()):
            if self._writer.world.try_get(entity, AtBlock) is not None:
                put_at(self._writer.world, entity, cell)


def _repeats_touching(box: BlockBox, part: BlockBox) -> Iterator[Cell]:
    """The low corners of the copies of a box, laid side by side, that reach into a part."""
    spans = zip(part.low, part.high, box.low, box.size, strict=True)
    xs, ys, zs = (range(first - (first - zero) % side, last + 1, side) for first, last, zero, side in spans)
    return itertools.product(xs, ys, zs)
