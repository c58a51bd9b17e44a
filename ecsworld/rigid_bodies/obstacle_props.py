"""Which props are in the way of rigid bodies, with what shape, and which of them have changed."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

import numpy as np
from pyglm import glm

from ecsworld.collision.colliders import Colliders
from ecsworld.components import Body, Collider, Parent, RigidBody, Transform
from ecsworld.components.watched import REASSIGNMENTS
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.rows import grown
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array, Quat, Vec3
from ecsworld.physics.shapes import CollisionShape
from ecsworld.props.table import PrimitiveTable
from ecsworld.rigid_bodies.library import rapier
from ecsworld.rigid_bodies.shapes import mesh_of
from ecsworld.rigid_bodies.table import NO_ROWS

_WATCHED = RigidBody, Body, Parent, Collider
_BENT = 0.01
_CACHED_SHAPES = 256
_WALKER_WIDTH, _WALKER_CLEARANCE = 0.9, 0.1
"""A Body's cylinder is narrower than it, and off the ground, so that it does not press on what it stands on or by."""


class ObstacleProp(NamedTuple):
    prop: Entity
    form: Hashable
    """Equal for equal shapes."""
    make_shape: Callable[[], rapier.SharedShape | None]
    position: Vec3
    rotation: Quat


def is_free(world: World, entity: Entity) -> bool:
    """Whether it has a RigidBody that moves it. A Parent or a Body takes over from that."""
    has = world.resource(Store).components.get(entity, ())
    return RigidBody in has and Parent not in has and Body not in has


class ObstacleProps:
    def __init__(self, world: World) -> None:
        self._world, self._store = world, world.resource(Store)
        self._colliders, self.table = world.resource(Colliders), world.resource(PrimitiveTable)
        self._transforms = world.resource(Transforms)
        transforms = self._store.table(Transform)
        assert transforms is not None
        self._transform_table = transforms
        self._version, self._reassignments = self.table.version, REASSIGNMENTS[Collider]
        self._ignored_for = np.zeros(0, np.int64)
        """By row, its prop if that is known to be no obstacle. So a crowd of those costs no Python when it moves."""
        self._shapes: dict[Hashable, tuple[object, rapier.SharedShape | None]] = {}
        self._last_poses: dict[int, tuple[object, Array]] = {}
        """By deforming row, the form and the points of its last mesh."""
        self._touched: set[Entity] = set()
        self._store.watch(_WATCHED, self._touched)

    def close(self) -> None:
        self._store.unwatch(_WATCHED, self._touched)

    def take_changes(self) -> Array:
        """The rows that may have moved, come, gone or changed since the last call."""
        table, rows = self.table, NO_ROWS
        if self._version != table.version:
            rows, self._version = np.flatnonzero(table.changed_since(self._version)), table.version
        if self._reassignments != REASSIGNMENTS[Collider]:
            self._reassignments, self._ignored_for[:] = REASSIGNMENTS[Collider], 0
        if self._touched:
            family = [entity for entity in self._touched if self._world.alive(entity)]
            self._touched.clear()
            for entity in family:
                family += self._world.children(entity)
            affected = np.flatnonzero(np.isin(self._props_of(np.arange(table.end)), family))
            self._ignored_for[affected], rows = 0, np.union1d(rows, affected)
        return self._not_ignored(rows) if len(rows) else rows

    def within(self, box: list[float]) -> Array:
        return self._not_ignored(self.table.within(box)) if len(self.table) else NO_ROWS

    def key_of(self, row: int) -> int | None:
        """What a row is part of: itself, or minus the entity whose Body it moves with. None if it is no obstacle."""
        if row not in self.table.owners or self.table.transform_rows[row] < 0:
            return None
        prop = self.table.owners[row][0].entity
        lineage = self._colliders.lineage(prop)
        if self._colliders.shape_of(prop) == "none" or is_free(self._world, lineage[-1]):
            self._ignored_for[row] = prop
            return None
        is_walker = lineage[-1] in self._transforms.row_of and self._world.try_get(lineage[-1], Body) is not None
        return -lineage[-1] if is_walker else row

    def describe(self, key: int) -> ObstacleProp | None:
        """None if it is not solid just now."""
        if key < 0:
            return self._walker(Entity(-key))
        # One corner of its bounds, so that the props on top of it are not looked at too.
        corner, prop = self.table.boxes[key, :3].tolist(), self.table.owners[key][0].entity
        near = self._colliders.within(corner * 2, wanted=prop.__eq__)
        found = next((each for each in near if each.shape.key == key), None)
        if found is None or found.shape.root < 0 or not np.isfinite(found.shape.matrix).all():
            return None
        return (
            self._deformed(found.prop, found.shape) if self.deforms(key) else self._undeformed(found.prop, found.shape)
        )

    def deforms(self, key: int) -> bool:
        """Whether a skin or a morph target moves its triangles."""
        return key >= 0 and self._colliders.deforms(key)

    def _walker(self, entity: Entity) -> ObstacleProp:
        body = self._world.get(entity, Body)
        radius, half = max(body.width * _WALKER_WIDTH / 2, 0.01), max(body.height - _WALKER_CLEARANCE, 0.02) / 2
        position = Vec3(*self._transforms.origins[self._transforms.row_of[entity]]) + Vec3(0, body.height - half, 0)
        return ObstacleProp(entity, (radius, half), lambda: rapier.SharedShape.cylinder(half, radius), position, Quat())

    def _undeformed(self, prop: Entity, shape: CollisionShape) -> ObstacleProp:
        rotation, stretch = _decomposed(shape.matrix[:3, :3])
        bounds, scale = shape.forest.boxes[shape.root].astype(np.float64), np.abs(stretch).max() or 1.0
        middle = (bounds[:3] + bounds[3:]) / 2
        form = id(shape.forest), shape.root, f"{scale:.4g}", ((stretch / scale).round(4) + 0.0).tobytes()

        def make_shape() -> rapier.SharedShape | None:
            if form not in self._shapes:
                if len(self._shapes) >= _CACHED_SHAPES:
                    del self._shapes[next(iter(self._shapes))]
                points, triangles = mesh_of(shape)
                # The forest is kept, so that its id is not used again.
                self._shapes[form] = shape.forest, _two_sided_mesh((points - middle) @ stretch.T, triangles)
            return self._shapes[form][1]

        return ObstacleProp(
            prop, form, make_shape, Vec3(*shape.matrix[:3, :3] @ middle + shape.matrix[:3, 3]), rotation
        )

    def _deformed(self, prop: Entity, shape: CollisionShape) -> ObstacleProp | None:
        """One that has moved all in one piece, as a door on a bone does, keeps its mesh. So it can carry things."""
        points, triangles = mesh_of(shape)
        points = points @ shape.matrix[:3, :3].T + shape.matrix[:3, 3]
        if not np.isfinite(middle := points.mean(axis=0)).all():
            return None
        form, last = self._last_poses.get(shape.key, (None, points[:0]))
        if (turn := _turn_between(last, points - middle)) is None:
            form, last = self._last_poses[shape.key] = object(), points - middle
        rotation = Quat() if turn is None else _quat_of(turn)
        return ObstacleProp(prop, form, partial(_two_sided_mesh, last, triangles), Vec3(*middle), rotation)

    def _props_of(self, rows: Array) -> Array:
        if len(self._ignored_for) < self.table.end:
            self._ignored_for = grown(self._ignored_for, 2 * self.table.end)
        transform_rows = self.table.transform_rows[rows]
        return np.where(transform_rows < 0, -1, self._transform_table.entities[transform_rows])

    def _not_ignored(self, rows: Array) -> Array:
        props = self._props_of(rows)
        return rows.compress(props != self._ignored_for[rows])


def _decomposed(basis: Array) -> tuple[Quat, Array]:
    """A rotation, and the scale, shear and mirroring that come before it. Rapier's shapes can only be turned."""
    turn, stretch = np.linalg.qr(basis)
    signs = np.where(stretch.diagonal() < 0, -1.0, 1.0)
    signs[2] *= np.sign(np.linalg.det(turn * signs))
    return _quat_of(turn * signs), stretch * signs[:, None]


def _turn_between(old: Array, new: Array) -> Array | None:
    """The rotation that takes some points to others, by Kabsch's method. None if they have also changed shape."""
    if old.shape != new.shape:
        return None
    left, _, right = np.linalg.svd(new.T @ old)
    turn: Array = left * (1, 1, np.sign(np.linalg.det(left @ right))) @ right
    return turn if np.abs(old @ turn.T - new).max() < _BENT else None


def _quat_of(turn: Array) -> Quat:
    return Quat(glm.quat_cast(glm.dmat3(*turn.T.ravel().tolist())))


def _two_sided_mesh(points: Array, triangles: Array) -> rapier.SharedShape | None:
    if not np.abs(points).max() < 1e9:
        return None
    points = points.astype(np.float32)
    a, b, c = points[triangles].transpose(1, 0, 2)
    triangles = triangles[np.cross(b - a, c - a).any(axis=1)]
    flags = rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED | rapier.TriMeshFlags.DELETE_DUPLICATE_TRIANGLES
    return rapier.SharedShape.trimesh(points, triangles, flags) if len(triangles) else None
