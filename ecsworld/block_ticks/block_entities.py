"""Block entities: the data of one block, such as a chest's contents or a sign's text."""

import copy
import dataclasses
from collections import deque
from collections.abc import Callable

from ecsworld.components import AtBlock, Inventory, Transform
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import StashedEntities, with_descendants
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell, Point, Vec3, to_cell
from ecsworld.serialization.type_hints import entities_in, field_hint, is_engine_class
from ecsworld.voxel.block_types.definitions import YIELDING
from ecsworld.voxel.layout import Key, chunks_touching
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
        self._by_chunk: dict[Key, dict[Cell, None]] = {}
        self._store = store
        store.after_write.append(self._after_write)

    def name_at(self, cell: Cell) -> str:
        """It is saved, so it must not depend on which plugins are there."""
        return self._store.state(cell).type.key.removeprefix(YIELDING)

    def add(self, cell: Cell, entity: Entity, name: str) -> None:
        self.entities[cell], self.names[cell] = entity, name
        self._by_chunk.setdefault((cell[0] >> 4, cell[2] >> 4), {})[cell] = None

    def remove(self, cell: Cell) -> None:
        """Its entity then belongs to no block, so no write removes it."""
        key = cell[0] >> 4, cell[2] >> 4
        del self.entities[cell], self.names[cell], self._by_chunk[key][cell]
        if not self._by_chunk[key]:
            del self._by_chunk[key]

    def living(self, cell: Cell) -> Entity | None:
        """The cell's entity, unless it is an orphan."""
        entity = self.entities.get(cell)
        return None if entity in self.orphans else entity

    def cells_in(self, low: Cell, high: Cell) -> list[Cell]:
        """Those in a box that have an entity which is no orphan."""
        (x0, y0, z0), (x1, y1, z1) = low, high
        near = (cell for key in chunks_touching(low, high) for cell in self._by_chunk.get(key, ()))
        inside = ((x, y, z) for x, y, z in near if x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1)
        return [cell for cell in inside if self.entities[cell] not in self.orphans] if self.entities else []

    def orphan(self, cell: Cell, entity: Entity) -> None:
        """Has the entity despawned, as if its block had gone."""
        self.orphans[entity] = None
        if self.on_orphaned is not None:
            self.on_orphaned(cell, entity)

    def close(self) -> None:
        self._store.after_write.remove(self._after_write)

    def _after_write(self, low: Cell, high: Cell) -> None:
        # Checked at each write: a block that is removed and put back within a tick is a new one.
        for cell in [low] * (self.living(low) is not None) if low == high else self.cells_in(low, high):
            if self.name_at(cell) != self.names[cell]:
                self.orphan(cell, self.entities[cell])


def despawn_orphans(world: World) -> None:
    orphans = world.resource(BlockEntityIndex).orphans
    while orphans:
        world.despawn(orphans.popitem()[0])


def put_at(world: World, entity: Entity, cell: Cell) -> None:
    """Gives a block entity that is out of the index to the block in a cell. Only the hooks of AtBlock run."""
    at = world.get(entity, AtBlock)
    if (transform := world.try_get(entity, Transform)) is not None:
        transform.position += Vec3(*cell) - Vec3(*at.position)
    world.add(entity, AtBlock(cell, at.block))


def stashed_block(stashed: StashedEntities) -> AtBlock:
    """Of a block entity that was stashed with its children."""
    (at,) = (each for each in next(iter(stashed.entities.values())) if isinstance(each, AtBlock))
    return at


def empty_contents(world: World, root: Entity) -> None:
    """For a block entity whose data lives on in a copy: its on_remove hooks still run, but find nothing to spill.

    It clears an Inventory, and the lists, dicts and sets in plugins' components, except those of entities, which a
    hook may clean up.
    """
    internals = world.resource(PluginRegistry).internals
    for component in (each for entity in with_descendants(world, root) for each in internals.components(entity)):
        if isinstance(component, Inventory):
            component.slots = []
        elif dataclasses.is_dataclass(kind := type(component)) and not is_engine_class(kind):
            for field in dataclasses.fields(kind):
                value = getattr(component, field.name, None)
                entities = entities_in(value, field_hint(kind, field.name))
                if isinstance(value, list | dict | set | deque) and next(entities, None) is None:
                    # Replaced, since another entity may share it.
                    (emptied := copy.copy(value)).clear()
                    object.__setattr__(component, field.name, emptied)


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
