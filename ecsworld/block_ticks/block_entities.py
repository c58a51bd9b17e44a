"""Block entities: the data of one block, such as a chest's contents or a sign's text."""

from collections.abc import Callable

from ecsworld.components import AtBlock, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Point, Vec3, to_cell
from ecsworld.voxel.block_types.definitions import YIELDING
from ecsworld.voxel.storage.store import VoxelStore


class BlockEntityIndex:
    """Maps cells to their entities, and notices when a write removes an entity's block."""

    def __init__(self, store: VoxelStore) -> None:
        self.entities: dict[Cell, Entity] = {}
        self.names: dict[Cell, str] = {}
        """The block that each cell's entity belongs to."""
        self.orphans: dict[Entity, None] = {}
        """An ordered set of the entities whose block has been removed, and that are yet to be despawned."""
        self.on_orphaned: Callable[[Cell, Entity], object] | None = None
        """Called during the write, before any handler can empty the entity."""
        self._store = store
        store.after_write.append(self._after_write)

    def name_at(self, cell: Cell) -> str:
        """It is saved, so it must not depend on which plugins are there."""
        return self._store.state(cell).type.key.removeprefix(YIELDING)

    def close(self) -> None:
        self._store.after_write.remove(self._after_write)

    def _after_write(self, low: Cell, high: Cell) -> None:
        # Checked at each write: a block that is removed and put back within a tick is a new one.
        if low == high:
            cells = [low] if low in self.entities else []
        else:
            (x0, y0, z0), (x1, y1, z1) = low, high
            cells = [(x, y, z) for x, y, z in self.entities if x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1]
        for cell in cells:
            if self.name_at(cell) != self.names[cell] and (entity := self.entities[cell]) not in self.orphans:
                self.orphans[entity] = None
                if self.on_orphaned is not None:
                    self.on_orphaned(cell, entity)


def despawn_orphans(world: World) -> None:
    orphans = world.resource(BlockEntityIndex).orphans
    while orphans:
        world.despawn(orphans.popitem()[0])


class BlockEntities:
    """Gives a block an entity, which is saved, and is despawned when the block goes, whatever removes it."""

    def __init__(self, world: World, index: BlockEntityIndex) -> None:
        self._world = world
        self._index = index

    def at(self, position: Point, *components: object) -> Entity:
        """The block's entity, which is made if it has none. It is given those of the components that it lacks."""
        world, cell = self._world, to_cell(position)
        name, entity = self._index.name_at(cell), self.find(cell)
        if name == "air":
            raise BadValueError(f"There is no block at {cell}. In on_break, use find to get the entity that it had.")
        if entity is not None and (entity in self._index.orphans or self._index.names[cell] != name):
            world.despawn(entity)
            entity = None
        if entity is None:
            entity = world.spawn(AtBlock(cell, name), Transform(Vec3(*cell) + Vec3(0.5, 0, 0.5)))
        world.add(entity, *(each for each in components if world.try_get(entity, type(each)) is None))
        return entity

    def find(self, position: Point) -> Entity | None:
        """The block's entity, if it has one. That of a block which has just gone is still found in its on_break."""
        return self._index.entities.get(to_cell(position))
