"""Each primitive's triangles, and the body that it belongs to, in the form that kernels read."""

import numpy as np

from ecsworld.collision.colliders import Colliders
from ecsworld.collision.impulses import Impulses
from ecsworld.collision.kernels.layout import (
    DEFORMED,
    FOREST_ARRAYS,
    NOT_SOLID,
    OF_AGENT,
    OF_BODY,
    RIGID,
    SHAPE,
    STATIC,
    UNRESOLVED,
)
from ecsworld.components import Body, NavAgent, Parent, Primitive, RigidBody
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import grown
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.jit_pointers import address_of
from ecsworld.maths import Array
from ecsworld.physics.bvh import BvhForest
from ecsworld.props.builder import PropBuilder
from ecsworld.props.placement import Placement

LIGHT_MASS = 50.0
"""Kilograms."""
_WATCHED = Body, NavAgent, Parent, RigidBody


class ShapeTable:
    """Its rows are those of the PrimitiveTable."""

    def __init__(self, world: World) -> None:
        self._world, self._store = world, world.resource(Store)
        self._colliders, self._builder = world.resource(Colliders), world.resource(PropBuilder)
        self._table = self._builder.table
        self.shapes: Array = np.zeros(len(self._table.live), SHAPE)
        self.changed_owners: set[Entity] = set()
        """The entities with a Body whose props have changed, until their reader takes them."""
        self._forests: dict[int, BvhForest] = {}
        """By row, what its addresses point into."""
        self._regrouped: set[Entity] = set()
        self._store.watch(_WATCHED, self._regrouped)
        self._table.reshaped.update(self._table.owners)

    def update(self) -> None:
        builder, table, components = self._builder, self._table, self._store.components
        builder.update_boxes()
        for entity in builder.changed.keys() & self._store.holders.get(Primitive, ()) if builder.changed else ():
            self._regrouped.add(components[entity][Primitive].prop)
        if self._regrouped:
            self._regroup()
        if len(self.shapes) < len(table.live):
            self.shapes = grown(self.shapes, len(table.live))
        if table.reshaped:
            self._reset(np.sort(np.fromiter(table.reshaped, np.int64, len(table.reshaped))))
            table.reshaped.clear()

    def fill(self, row: int) -> None:
        shape = self.shapes[row]
        if (local := self._colliders.local_shape(row)) is None:
            shape["kind"] = NOT_SOLID
            return
        _, forest, root, matrix = local.shape
        if self._forests.get(row) is not forest:
            self._forests[row] = forest
            for name in FOREST_ARRAYS:
                shape[name] = address_of(getattr(forest, name))
        if shape["kind"] == UNRESOLVED:
            prop = Entity(int(shape["prop"]))
            is_rigid = RigidBody in self._store.components[prop] and not shape["owner"]
            shape["is_light"] = is_rigid and 0 < Impulses(self._world).mass(prop) <= LIGHT_MASS
            shape["kind"], shape["root"] = DEFORMED if local.deforms else RIGID, root
            shape["sizes"], shape["shift"] = local.sizes, matrix[:3, 3]
        shape["stamp"], shape["scale"] = self._table.stamps[row], matrix.diagonal()[:3]

    def close(self) -> None:
        self._store.unwatch(_WATCHED, self._regrouped)

    def _regroup(self) -> None:
        """Marks the props at and below the entities that have changed."""
        children, family = self._store.children, list(self._regrouped)
        self._regrouped.clear()
        for member in family:
            if member in children:
                family += children[member]
        props = self._store.matching([Placement], [], set(family))
        self._table.mark_reshaped(self._store.components[prop][Placement] for prop in props)

    def _reset(self, rows: Array) -> None:
        props, holders = self._table.props[rows], self._store.holders
        owners, layers = np.zeros(len(rows), np.int64), np.full(len(rows), STATIC)
        bodies, entities = np.full(len(rows), -1), props.tolist()
        # Only a prop with a Body or a Parent can have an owner.
        movable = (unique := set(entities)) & holders.get(Body, set()) | unique & holders.get(Parent, set())
        for at, prop in enumerate(entities) if movable else ():
            if prop in movable:
                owners[at], bodies[at], layers[at] = self._ownership(prop)
        self.changed_owners.update(np.append(self.shapes["owner"][rows], owners).tolist())
        for name, values in {"kind": UNRESOLVED, "prop": props, "owner": owners, "body": bodies}.items():
            self.shapes[name][rows] = values
        self._table.set_layers(rows, layers)
        for row in self._forests.keys() & self._table.reshaped:
            del self._forests[row]

    def _ownership(self, prop: Entity) -> tuple[int, int, int]:
        """The entity whose Body moves a prop, the Body's row, and the layer."""
        bodies = self._store.table(Body)
        assert bodies is not None
        for member in self._colliders.lineage(prop):
            if member in bodies.row_of:
                is_agent = NavAgent in self._store.components[member]
                return member, bodies.row_of[member], OF_AGENT if is_agent else OF_BODY
        return 0, -1, STATIC
