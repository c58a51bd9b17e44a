"""Gives the light flood the props that block it, a chunk at a time and only for chunks that are being lit."""

from typing import NamedTuple

import numpy as np

from ecsworld.components import Avatar, Body, Material, Primitive, Prop, RigidBody
from ecsworld.ecs.rows import Rows, column
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.gltf.model import Geometry
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import Array
from ecsworld.occluders.changes import PropChanges
from ecsworld.occluders.sizes import IGNORED, LARGE, PIECE, ModelSizes
from ecsworld.props.table import PrimitiveTable
from ecsworld.voxel.layout import HEIGHT, NEIGHBOURS, SIZE, Key
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.walls.chunk_walls import ChunkWalls, WallMesh
from ecsworld.voxel.walls.layout import MARGIN

MOVERS = Body, RigidBody, Avatar
"""A prop with one of these blocks no light."""
_OPAQUE = 0.99
_TOUCHING = 0.125
_MAX_COMPARED = 512
"""In a chunk with more primitives than this, every piece is taken to touch another."""


class _Listed(NamedTuple):
    contents: tuple[list[Geometry], bytes]
    """Equal for equal walls."""
    walls: ChunkWalls | None


_NOTHING = _Listed(([], b""), None)


class Occluders(Rows):
    """Extra columns for the PrimitiveTable: a primitive has the same row in both."""

    _is_listed = column(np.bool_)
    """Whether some chunk's walls may depend on it."""
    _listed_boxes = column(np.float64, 6)
    _models = column(np.int64)
    """The id of the model that it was last seen with."""

    def __init__(
        self, world: World, store: VoxelStore, table: PrimitiveTable, transforms: Transforms, changes: PropChanges
    ) -> None:
        super().__init__()
        self._world, self._store, self._table, self._transforms = world, store, table, transforms
        self._changes = changes
        self._sizes = ModelSizes()
        self._chunks: dict[Key, _Listed] = {}
        self._others_walls, store.walls_in = store.walls_in, self.walls_in
        store.after_load.append(self._forget_if_unloaded)
        store.relight(list(store.light))

    def walls_in(self, key: Key) -> ChunkWalls | None:
        if key not in self._chunks:
            self._chunks[key] = self._list(key)
        return self._chunks[key].walls

    def review(self, rows: Array) -> None:
        """Lists again the chunks where these rows were and are, and relights around those that differ."""
        self._grow()
        old_boxes = self._listed_boxes[rows[self._is_listed[rows]]]
        self._is_listed[rows] = False
        rows = self._without_movers(rows)
        if not self._chunks or not (len(rows) or len(old_boxes)):
            return
        keys = np.array(list(self._chunks))
        ranges = _chunk_ranges(self._table.boxes[rows])
        rows = rows[((ranges[:, :2] <= keys.max(axis=0)) & (ranges[:, 2:] >= keys.min(axis=0))).all(axis=1)]
        rows = self._blocking_now(rows)
        suspects = np.zeros(len(keys), bool)
        for limits in np.unique(_chunk_ranges(np.concatenate([old_boxes, self._table.boxes[rows]])), axis=0):
            suspects |= ((keys >= limits[:2]) & (keys <= limits[2:])).all(axis=1)
        for x, z in keys[suspects].tolist():
            if (listed := self._list((x, z))).contents != self._chunks[x, z].contents:
                self._chunks[x, z] = listed
                self._relight_around(x, z)

    def close(self) -> None:
        self._store.walls_in = self._others_walls
        self._store.after_load.remove(self._forget_if_unloaded)
        for (x, z), listed in self._chunks.items():
            if listed.walls is not None:
                self._relight_around(x, z)

    def _grow(self) -> None:
        self._changes.grow()
        if self.end < self._table.end:
            self.claim_many(self._table.end - self.end)

    def _blocking_now(self, changed: Array) -> Array:
        """Those of the changed rows that may block light at once."""
        changes, owners = self._changes, self._table.owners
        rows, kinds = self._candidates(changed)
        models = np.array([id(owners[row][0].asset.prepared) for row in rows.tolist()], np.int64)
        is_new, self._models[rows] = models != self._models[rows], models
        # A Mesh that is replaced in each frame keeps moving too, and what is small and new may be about to fly off.
        changes.mark_moved(rows[is_new & ~changes.just_moved(rows)])
        changes.set_aside(rows[(kinds == PIECE) & changes.just_moved(rows)])
        blocking: Array = rows[~changes.restless[rows]]
        return blocking

    def _candidates(self, rows: Array) -> tuple[Array, Array]:
        """Those that are at rest and of a size to matter, and the kind of each."""
        table = self._table
        rows = self._without_movers(rows[~self._changes.restless[rows] & (table.transform_rows[rows] >= 0)])
        if not len(rows):
            return rows, rows
        models = [table.owners[row][0].asset.prepared for row in rows.tolist()]
        kinds = self._sizes.kinds(models, self._transforms.bases[table.transform_rows[rows]])
        return rows[kinds != IGNORED], kinds[kinds != IGNORED]

    def _without_movers(self, rows: Array) -> Array:
        props, holders = self._table.props[rows].tolist(), self._world.resource(Store).holders
        movers = set().union(*(holders[kind].intersection(props) for kind in MOVERS if kind in holders))
        return rows[[prop not in movers for prop in props]] if movers else rows

    def _list(self, key: Key) -> _Listed:
        table, x, z = self._table, key[0] * SIZE, key[1] * SIZE
        if not len(table):
            return _NOTHING
        self._grow()
        rows = table.within((x - MARGIN, 0, z - MARGIN, x + SIZE + MARGIN, HEIGHT, z + SIZE + MARGIN))
        rows, kinds = self._candidates(rows)
        if not len(rows):
            return _NOTHING
        unlisted = rows[~self._is_listed[rows]]
        self._is_listed[unlisted], self._listed_boxes[unlisted] = True, table.boxes[unlisted]
        found = {row: shape for row in rows[self._may_block(rows, kinds)].tolist() if (shape := self._opaque(row))}
        if not found:
            return _NOTHING
        rows = np.array(list(found))
        bases, origins, boxes = table.bases[rows], table.origins[rows], table.boxes[rows]
        placed = zip(found.values(), bases, origins, strict=True)
        meshes = [WallMesh(shape.positions, shape.indices, basis, origin) for shape, basis, origin in placed]
        walls = ChunkWalls(key, meshes, max(boxes[:, 1].min(), 0), min(boxes[:, 4].max(), HEIGHT))
        return _Listed((list(found.values()), bases.tobytes() + origins.tobytes()), walls)

    def _may_block(self, rows: Array, kinds: Array) -> Array:
        blocks: Array = (kinds == LARGE) | (len(rows) > _MAX_COMPARED)
        if not blocks.all():
            boxes, props = self._table.boxes[rows], self._table.transform_rows[rows]
            reaches = (boxes[:, None, :3] <= boxes[:, 3:] + _TOUCHING).all(axis=2)
            touching = (reaches & reaches.T & (props[:, None] != props)).any(axis=1)
            blocks |= np.isin(props, props[touching])
        return blocks

    def _opaque(self, row: int) -> Geometry | None:
        """A row's geometry, unless light passes through it, or it is skinned."""
        world, (placement, child) = self._world, self._table.owners[row]
        prop, prepared = world.try_get(placement.entity, Prop), placement.asset.prepared
        if child is None or prop is None or not prop.cast_shadows or placement.asset.error is not None:
            return None
        primitive, part = world.try_get(child, Primitive), prepared.parts[placement.primitives[child]]
        geometry, variant = prepared.geometries[part.geometry], placement.variant
        if primitive is None or not primitive.visible or part.skinned or geometry.mode != "triangles":
            return None
        number = geometry.material if variant is None else geometry.variants.get(variant, geometry.material)
        material = prepared.model.materials[number]
        overrides = (world.try_get(entity, Material) for entity in (child, placement.entity))
        opacity = next((each.opacity for each in overrides if each is not None and each.opacity is not None), 1.0)
        return (
            geometry if material.alpha_mode == "OPAQUE" and opacity >= _OPAQUE and not material.transmission else None
        )

    def _relight_around(self, x: int, z: int) -> None:
        self._store.relight(key for dx, dz in NEIGHBOURS if (key := (x + dx, z + dz)) in self._store.loaded)

    def _forget_if_unloaded(self, key: Key) -> None:
        if key not in self._store.loaded and self._chunks.pop(key, None) is not None:
            # Its walls may change before it is back, and nothing would then relight its neighbours.
            for dx, dz in NEIGHBOURS:
                self._store.light.pop((key[0] + dx, key[1] + dz), None)


def _chunk_ranges(boxes: Array) -> Array:
    """The first x and z, and the last, of the chunks whose walls each box may be among."""
    sides = boxes[:, [0, 2, 3, 5]] + np.array([-1, -1, 1, 1]) * (MARGIN + _TOUCHING)
    ranges: Array = np.floor(sides / SIZE)
    return ranges
