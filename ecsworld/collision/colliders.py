"""The broad phase: finds the collision shapes of the props in a region or along a ray."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from pyglm import glm

from ecsworld.collision.meshes import CollisionMeshes
from ecsworld.components import Collider, Parent, Primitive
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Vec3
from ecsworld.physics.hidden_parts import visible_scale
from ecsworld.physics.shapes import CollisionShape, CollisionShapes, Contact, box_shape
from ecsworld.physics.sweep import Box
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable

_MARGIN = 1e-6
_FEW_ROWS = 20
_ANY_SIZE = [0.0, 0.0, 0.0]
_IDENTITY = np.identity(4)


class PropShape(NamedTuple):
    """A primitive, or a prop's box. Its shape's key is its row in the PrimitiveTable."""

    shape: CollisionShape
    prop: Entity
    primitive: Entity | None


class LocalShape(NamedTuple):
    """A row's triangles, with the matrix that takes them to the row's own space."""

    shape: CollisionShape
    sizes: list[float]
    """As visible_scale takes them."""
    deforms: bool


class Colliders:
    def __init__(self, world: World) -> None:
        self._world = world
        self._models = world.resource(Models)
        self._builder = world.resource(PropBuilder)
        self._table = world.resource(PrimitiveTable)
        self._meshes = WeakKeyDictionary[ModelAsset, CollisionMeshes]()

    def within(
        self, region: Box, ignore: Collection[Entity] = (), wanted: Callable[[Entity], bool] | None = None
    ) -> list[PropShape]:
        """The shapes whose bounds touch a region. Ignoring an entity ignores its descendants too."""
        if not len(self._table):
            return []
        self._builder.update_boxes()
        rows, owners = self._table.within(region).tolist(), self._table.owners
        rows = rows if wanted is None else [row for row in rows if wanted(owners[row][0].entity)]
        return list(self._shapes_of(rows, ignore, False))

    def ray(
        self, start: Vec3, motion: Vec3, ignore: Collection[Entity], non_solid: bool
    ) -> tuple[PropShape, Contact] | None:
        if not len(self._table):
            return None
        self._builder.update_boxes()
        end = start + motion
        rows = self._table.within([*(glm.min(start, end) - _MARGIN), *(glm.max(start, end) + _MARGIN)])
        if len(rows) <= _FEW_ROWS and all(prop in ignore for prop in self._table.props.take(rows).tolist()):
            return None
        # A diagonal ray misses most of the boxes in its bounds, so a slab test comes first.
        crossed = rows.compress(_crosses(start, motion, self._table.boxes.take(rows, 0))).tolist()
        by_row = {found.shape.key: found for found in self._shapes_of(crossed, ignore, non_solid)}
        if not by_row:
            return None
        contact = CollisionShapes(found.shape for found in by_row.values()).ray(start, motion)
        return None if contact is None or contact.key is None else (by_row[contact.key], contact)

    def deformed(self, row: int, matrix: Array | None = None) -> CollisionShape | None:
        """A row's triangles in their latest pose, if a skin or a morph target moves them. matrix replaces its own."""
        placement, primitive = self._table.owners[row]
        if primitive is None or not self.deforms(row):
            return None
        matrix = self._table.matrix(row) if matrix is None else matrix
        return self._part_shape(row, placement, placement.primitives[primitive], matrix, False)

    def local_shape(self, row: int) -> LocalShape | None:
        """None if the row is not solid, wherever it is put."""
        table, (placement, primitive) = self._table, self._table.owners[row]
        if primitive is None:
            box = table.local_boxes[row].tolist()
            return LocalShape(box_shape(row, box, _IDENTITY), _box_sizes(box), False)
        prepared, number = placement.asset.prepared, placement.primitives[primitive]
        is_shown = (part := self._world.try_get(primitive, Primitive)) is not None and part.visible
        is_mesh = prepared.geometries[prepared.parts[number].geometry].mode == "triangles"
        if not (is_shown and is_mesh and self.shape_of(placement.entity) == "mesh"):
            return None
        meshes = self._meshes_of(placement)
        scale = visible_scale(table.bases[row], table.offsets, table.local_boxes, row, *meshes.sizes[number])
        shape = meshes.shape(row, placement.pose, number, _IDENTITY, scale or 1.0)
        return LocalShape(shape, meshes.sizes[number], meshes.deforms(number)) if shape.root >= 0 else None

    def deforms(self, row: int) -> bool:
        placement, primitive = self._table.owners[row]
        return primitive is not None and self._meshes_of(placement).deforms(placement.primitives[primitive])

    def is_shrunk(self, row: int, matrix: Array) -> bool:
        """Whether a row is scaled too small to see, in its latest pose and with that matrix."""
        table, (placement, primitive) = self._table, self._table.owners[row]
        if primitive is None:
            sizes = _box_sizes(table.local_boxes[row].tolist())
        else:
            sizes = self._meshes_of(placement).sizes[placement.primitives[primitive]]
        return not visible_scale(matrix, table.offsets, table.local_boxes, row, *sizes)

    def lineage(self, entity: Entity) -> list[Entity]:
        """An entity and its ancestors."""
        chain = [entity]
        while (parent := self._world.try_get(chain[-1], Parent)) is not None:
            chain.append(parent.entity)
        return chain

    def shape_of(self, prop: Entity) -> str:
        collider = self._world.try_get(prop, Collider)
        return "mesh" if collider is None else collider.shape

    def _shapes_of(self, rows: list[int], ignore: Collection[Entity], non_solid: bool) -> Iterator[PropShape]:
        table, kinds = self._table, dict[Entity, str | None]()
        shapes = {} if non_solid else self._builder.shape_cache
        for row in rows:
            placement, primitive = table.owners[row]
            prop = placement.entity
            if prop not in kinds:
                kinds[prop] = None if any(member in ignore for member in self.lineage(prop)) else self.shape_of(prop)
            kind = kinds[prop]
            if kind is None or table.transform_rows[row] < 0:
                continue
            if primitive is None:
                if non_solid or not self.is_shrunk(row, table.matrix(row)):
                    yield PropShape(self._box_shape(row), prop, None)
                continue
            by_parts = kind == "mesh" or (kind == "none" and non_solid)
            if by_parts and primitive not in ignore and self._world.get(primitive, Primitive).visible:
                if primitive not in shapes:
                    number = placement.primitives[primitive]
                    shapes[primitive] = self._part_shape(row, placement, number, table.matrix(row), non_solid)
                if (shape := shapes[primitive]) is not None:
                    yield PropShape(shape, prop, primitive)

    def _part_shape(
        self, row: int, placement: Placement, number: int, matrix: Array, non_solid: bool
    ) -> CollisionShape | None:
        prepared, table = placement.asset.prepared, self._table
        if prepared.geometries[prepared.parts[number].geometry].mode != "triangles":
            return self._box_shape(row) if non_solid else None
        meshes = self._meshes_of(placement)
        # A prop that has been scaled down too far must still be pickable.
        sizes = _ANY_SIZE if non_solid else meshes.sizes[number]
        scale = visible_scale(matrix, table.offsets, table.local_boxes, row, *sizes)
        return meshes.shape(row, placement.pose, number, matrix, scale) if scale else None

    def _meshes_of(self, placement: Placement) -> CollisionMeshes:
        if (meshes := self._meshes.get(placement.asset)) is None:
            meshes = self._meshes[placement.asset] = CollisionMeshes(self._models, placement.asset)
        return meshes

    def _box_shape(self, row: int) -> CollisionShape:
        return box_shape(row, self._table.local_boxes[row].tolist(), self._table.matrix(row))


def _crosses(start: Vec3, motion: Vec3, boxes: Array) -> Array | list[bool]:
    """Whether the line of a ray passes through each box."""
    way, low_start, high_start = Vec3(*[part or 1e-300 for part in motion]), start + _MARGIN, start - _MARGIN
    if len(boxes) <= _FEW_ROWS:  # numpy takes longer to begin than these take.
        spans = (((Vec3(*box[:3]) - low_start) / way, (Vec3(*box[3:]) - high_start) / way) for box in boxes.tolist())
        return [max(glm.min(low, high)) <= min(glm.max(low, high)) for low, high in spans]
    with np.errstate(over="ignore"):
        parts = (boxes - (*low_start, *high_start)).reshape(-1, 2, 3) / tuple(way)
    crosses: Array = parts.min(axis=1).max(axis=1) <= parts.max(axis=1).min(axis=1)
    return crosses


def _box_sizes(box: Box) -> list[float]:
    _, width, length = sorted(box[axis + 3] - box[axis] for axis in range(3))
    return [length, width, 0.0]
