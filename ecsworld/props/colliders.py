"""The props in a region, as bodies and rays meet them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.components import Collider, Parent, Primitive
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.models.prepared import Prepared
from ecsworld.physics.shapes import Contact, Shape, Shapes, box_shape
from ecsworld.physics.sweep import Box
from ecsworld.props.placements import Placements
from ecsworld.render.prop_tables import PropTables
from ecsworld.resources.models import Models

_MARGIN = 1e-6


class Solid(NamedTuple):
    """A primitive, or a prop's box. Its shape's key is its row in the PropTables."""

    shape: Shape
    prop: Entity
    primitive: Entity | None
    skinned: bool


class Colliders:
    def __init__(self, world: World) -> None:
        self._world = world
        self._models = world.resource(Models)
        self._placements = world.resource(Placements)
        self._tables = world.resource(PropTables)

    def within(self, region: Box, ignore: Collection[Entity] = ()) -> list[Solid]:
        """Those whose bounds touch a region. Ignoring an entity ignores its descendants too."""
        if not len(self._tables):
            return []
        self._placements.update_boxes()
        return list(self._solids(self._tables.within(region).tolist(), ignore, False))

    def ray(
        self, start: Vec3, motion: Vec3, ignore: Collection[Entity], non_solid: bool
    ) -> tuple[Solid, Contact] | None:
        if not len(self._tables):
            return None
        self._placements.update_boxes()
        ends = np.array([tuple(start), tuple(start + motion)])
        rows = self._tables.within([*ends.min(axis=0) - _MARGIN, *ends.max(axis=0) + _MARGIN])
        if not len(rows):
            return None
        # A slanting ray misses most of what its region holds.
        corners = self._tables.boxes[rows].reshape(-1, 2, 3) - ends[0] + [[-_MARGIN], [_MARGIN]]
        with np.errstate(over="ignore"):
            parts = corners / [part or 1e-300 for part in motion]
        rows = rows[parts.min(axis=1).max(axis=1) <= parts.max(axis=1).min(axis=1)]
        solids = {solid.shape.key: solid for solid in self._solids(rows.tolist(), ignore, non_solid)}
        contact = Shapes(solid.shape for solid in solids.values()).ray(start, motion)
        return None if contact is None or contact.key is None else (solids[contact.key], contact)

    def lineage(self, entity: Entity) -> list[Entity]:
        """An entity and its ancestors."""
        line = [entity]
        while (parent := self._world.try_get(line[-1], Parent)) is not None:
            line.append(parent.entity)
        return line

    def shape_of(self, prop: Entity) -> str:
        collider = self._world.try_get(prop, Collider)
        return "mesh" if collider is None else collider.shape

    def _solids(self, rows: list[int], ignore: Collection[Entity], non_solid: bool) -> Iterator[Solid]:
        tables, kinds = self._tables, dict[Entity, str | None]()
        for row in rows:
            placement, primitive = self._placements.rows.at[row]
            prop = placement.entity
            if prop not in kinds:
                kinds[prop] = None if any(member in ignore for member in self.lineage(prop)) else self.shape_of(prop)
            kind = kinds[prop]
            if kind is None or tables.anchors[row] < 0:
                continue
            if primitive is None:
                yield Solid(self._box(row), prop, None, False)
                continue
            by_parts = kind == "mesh" or (kind == "none" and non_solid)
            if by_parts and primitive not in ignore and self._world.get(primitive, Primitive).visible:
                prepared, number = placement.asset.prepared, placement.primitives[primitive]
                if (shape := self._part(row, prepared, number, non_solid)) is not None:
                    yield Solid(shape, prop, primitive, prepared.parts[number].skinned)

    def _part(self, row: int, prepared: Prepared, number: int, non_solid: bool) -> Shape | None:
        part, forest = prepared.parts[number], self._models.forest(prepared)
        if prepared.geometries[part.geometry].mode != "triangles":
            return self._box(row) if non_solid else None
        if part.skinned:
            return self._box(row)
        return Shape(row, forest, forest.roots[part.geometry], self._tables.matrices[row])

    def _box(self, row: int) -> Shape:
        return box_shape(row, self._tables.own_boxes[row].tolist(), self._tables.matrices[row])
