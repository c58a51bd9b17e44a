"""The block entities and pending ticks of a copied box, which travel with its blocks."""

from dataclasses import dataclass, field, replace

import numpy as np

from ecsworld.block_ticks.block_entities import BlockEntityIndex, stashed_block
from ecsworld.block_ticks.ticks import BlockTicks, TickQueue
from ecsworld.build_tools.entity_copies import EntityCopier
from ecsworld.build_tools.writer import EditWriter
from ecsworld.core.stash import EntityStash, StashedEntities
from ecsworld.ecs.world import World
from ecsworld.history.boxes import BlockBox
from ecsworld.history.slices import ENTITY_COST, Slices
from ecsworld.maths import Array, Cell
from ecsworld.voxel.cells import plus
from ecsworld.voxel.column import UNEDITED


@dataclass(frozen=True, slots=True, eq=False)
class BlockData:
    entities: list[StashedEntities]
    entity_cells: Array
    """(n, 3), from the box's low corner."""
    ticks: list[tuple[str, float]]
    """Each one's block, and the seconds that were left."""
    tick_cells: Array
    turn: Array = field(default_factory=lambda: np.identity(3, int))
    """The matrix that the box has been turned and mirrored by."""

    @staticmethod
    def empty() -> "BlockData":
        return BlockData([], _rows([]), [], _rows([]))

    def turned(self, turn: Array, size: Cell) -> "BlockData":
        """size is the box's, before the turn."""
        corner = np.minimum(turn, 0) @ np.subtract(size, 1)
        return replace(
            self,
            entity_cells=self.entity_cells @ turn.T - corner,
            tick_cells=self.tick_cells @ turn.T - corner,
            turn=turn @ self.turn,
        )

    def discard(self, world: World) -> None:
        for stashed in self.entities:
            world.resource(EntityStash).discard(stashed)


def capture_data(world: World, box: BlockBox, with_entities: bool = True) -> Slices[BlockData]:
    """The caller must discard it."""
    index, queue = world.try_resource(BlockEntityIndex), world.try_resource(TickQueue)
    if index is None or queue is None:
        return BlockData.empty()
    roots = {cell: index.entities[cell] for cell in (index.cells_in(*box) if with_entities else ())}
    copier, copies = EntityCopier(world, roots.values()), {}
    for cell, root in roots.items():
        if world.alive(root):
            copies[cell] = copier.capture(root)
        yield ENTITY_COST
    ticks = queue.pending_in(*box)
    return BlockData([*copies.values()], _rows([*copies]) - box.low, [*ticks.values()], _rows([*ticks]) - box.low)


class DataPlacer:
    """Puts copies of some data on the blocks that a writer has just written."""

    def __init__(self, writer: EditWriter, data: BlockData) -> None:
        self._writer, self._data = writer, data
        self._copiers: dict[Cell, EntityCopier] = {}
        """By where the data goes. References stay within one placing."""

    def drop_ticks(self, part: BlockBox, ids: Array) -> None:
        """Those of the blocks that were written over, which would outlast a block of the same kind."""
        world = self._writer.world
        if (queue := world.try_resource(TickQueue)) is not None:
            for cell in queue.pending_in(*part):
                if ids[plus(cell, part.low, -1)] != UNEDITED:
                    world.resource(BlockTicks).cancel(cell)

    def place(self, low: Cell, part: BlockBox) -> Slices[None]:
        """Places what falls in the part, when the data's low corner is at low."""
        writer, data, world, index = self._writer, self._data, self._writer.world, self._writer.index
        if index is None:
            return
        for number, cell in _inside(data.tick_cells, low, part):
            name, seconds = data.ticks[number]
            if writer.store.state(cell).type.key == name:
                with writer.recording():
                    world.resource(BlockTicks).schedule(cell, seconds)
            yield 0
        for number, cell in _inside(data.entity_cells, low, part):
            if index.name_at(cell) == stashed_block(data.entities[number]).block:
                if cell in index.entities:
                    world.despawn(index.entities[cell])
                if low not in self._copiers:
                    self._copiers[low] = EntityCopier(world, (each for it in data.entities for each in it.entities))
                entity = self._copiers[low].spawn(data.entities[number], cell, data.turn)
                if writer.step is not None:
                    with writer.recording():
                        writer.step.spawned[cell] = entity, writer.store.block(*cell)
            yield ENTITY_COST


def _rows(cells: list[Cell]) -> Array:
    return np.array(cells, np.int64).reshape(-1, 3)


def _inside(offsets: Array, low: Cell, part: BlockBox) -> list[tuple[int, Cell]]:
    if not len(offsets):
        return []
    cells = offsets + low
    found = np.flatnonzero(((cells >= part.low) & (cells <= part.high)).all(axis=1))
    return [(number, (x, y, z)) for number, (x, y, z) in zip(found.tolist(), cells[found].tolist(), strict=True)]
