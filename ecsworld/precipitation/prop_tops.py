"""The top of the props over one chunk. Only the primitives that have changed are traced again, on a worker."""

from concurrent.futures import Future
from functools import partial

import numpy as np

from ecsworld.components import Avatar, Body, Collider, Primitive, Prop
from ecsworld.core.workers import MESH, Workers
from ecsworld.ecs.world import World
from ecsworld.gltf.model import Geometry
from ecsworld.maths import WORLD_LIMIT, Array
from ecsworld.precipitation.block_tops import NO_TOP, TEXELS
from ecsworld.precipitation.mesh_tops import SIDE, mesh_tops
from ecsworld.props.table import PrimitiveTable
from ecsworld.voxel.layout import SIZE, Key

SMALLEST_ROOF = 0.45
"""Blocks. Rain falls through a primitive that is shorter than this along both x and z."""
_NO_TOPS = np.full((SIDE, SIDE), NO_TOP, np.float32)
_Placed = tuple[Geometry, bytes, bytes]
"""With its basis, and its origin from the chunk's corner."""
_Traced = dict[_Placed, tuple[Array, Array]]
"""The texels that each covers, and its heights there."""


class PropTops:
    def __init__(self, world: World, key: Key) -> None:
        self.heights: Array | None = None
        """As mesh_tops gives them, or None until they are first known."""
        self._world = world
        self._corner = np.array([key[0] * SIZE, 0.0, key[1] * SIZE])
        self._seen = -1, -1
        self._traced: _Traced = {}
        self._job: Future[tuple[_Traced, Array]] | None = None

    def update(self, look: bool) -> bool:
        """Returns whether the heights have changed. Without look, it only picks up a finished job."""
        before, table, workers = self.heights, self._world.resource(PrimitiveTable), self._world.resource(Workers)
        if self._job is None and (look or before is None) and self._seen != (table.version, table.revision):
            self._seen, roofs = (table.version, table.revision), self._roofs(table)
            if not roofs:
                self._traced, self.heights = {}, _NO_TOPS
            elif roofs != self._traced.keys():
                self._job = workers.submit(MESH, partial(_trace, roofs, self._traced))
        if self._job is not None and workers.is_done(self._job):
            job, self._job = self._job, None
            self._traced, self.heights = job.result()
        return self.heights is not before

    def _roofs(self, table: PrimitiveTable) -> set[_Placed]:
        (x, _, z), border = self._corner.tolist(), 1 / TEXELS
        rows = table.within((x - border, -WORLD_LIMIT, z - border, x + SIZE + border, WORLD_LIMIT, z + SIZE + border))
        boxes = table.boxes[rows]
        rows = rows[
            ((boxes[:, 3::2] - boxes[:, :3:2]).max(axis=1) >= SMALLEST_ROOF) & (table.transform_rows[rows] >= 0)
        ]
        return {
            (geometry, table.bases[row].tobytes(), (table.origins[row] - self._corner).tobytes())
            for row in rows.tolist()
            if (geometry := self._shelter(table, row)) is not None
        }

    def _shelter(self, table: PrimitiveTable, row: int) -> Geometry | None:
        """A row's geometry, unless it is hidden, or part of a character or of something like smoke."""
        world, (placement, child) = self._world, table.owners[row]
        entity, prepared = placement.entity, placement.asset.prepared
        if child is None or world.try_get(entity, Body) is not None or world.try_get(entity, Avatar) is not None:
            return None
        prop, collider = world.try_get(entity, Prop), world.try_get(entity, Collider)
        if prop is None or (not prop.cast_shadows and collider is not None and collider.shape == "none"):
            return None
        primitive, part = world.try_get(child, Primitive), prepared.parts[placement.primitives[child]]
        geometry = prepared.geometries[part.geometry]
        is_shown = primitive is not None and primitive.visible
        return geometry if is_shown and not part.skinned and geometry.mode == "triangles" else None


def _trace(roofs: set[_Placed], known: _Traced) -> tuple[_Traced, Array]:
    traced = {roof: known.get(roof) or _covered(*roof) for roof in roofs}
    heights = _NO_TOPS.flatten()
    for texels, tops in traced.values():
        heights[texels] = np.maximum(heights[texels], tops)
    return traced, heights.reshape(SIDE, SIDE)


def _covered(geometry: Geometry, basis: bytes, origin: bytes) -> tuple[Array, Array]:
    tops = mesh_tops(geometry, np.frombuffer(basis).reshape(3, 3), np.frombuffer(origin)).ravel()
    texels = np.flatnonzero(tops > NO_TOP)
    return texels, tops[texels]
