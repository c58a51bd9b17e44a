"""Orders everything that is blended: the quads in a sub-chunk, the triangles in a primitive, and all of those."""

from time import perf_counter

import numpy as np

from ecsworld.core.view import View
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.blended.order import BlendQueue, blend_order
from ecsworld.render.blended.triangle_order import SortRequest, TriangleOrders
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.constants import MAX_SORTED_PRIMITIVES
from ecsworld.render.props.instances import Batches, PropInstances
from ecsworld.render.props.queue import BlendedProps
from ecsworld.voxel.layout import GROUP_BLENDED, SIZE
from ecsworld.voxel.visibility.sorting import far_to_near


def blend_sorting(world: World, dt: float) -> None:
    eye, rows = np.array(world.resource(View).eye), world.resource(BlendedProps).rows
    _sort_quads(world, eye, dt)
    _sort_triangles(world, eye, rows[-MAX_SORTED_PRIMITIVES:], dt)
    boxes = world.resource(PrimitiveTable).boxes.take(rows, axis=0)
    world.resource(BlendQueue)[:] = blend_order(
        world.resource(VoxelQueue).draws, world.resource(ChunkTables), boxes, eye
    )


def _sort_quads(world: World, eye: Array, dt: float) -> None:
    tables, visible = world.resource(ChunkTables), world.resource(VoxelQueue).visible
    rows = visible[tables.layered.take(visible)]
    if not len(rows):
        return
    # Once the eye is outside a sub-chunk along an axis, going further does not change the order.
    eyes = np.clip(np.floor(eye).astype(int) - tables.corners[rows], -1, SIZE)
    stale = (eyes != tables.sorted_from[rows]).any(axis=1)
    deadline = world.resource(Workers).deadline(dt)
    for row, origin in zip(rows[stale].tolist(), eyes[stale], strict=True):
        tables.blended_quads[row] = far_to_near(tables.blended_quads[row], origin)
        tables.arena.write(tables.starts.item(row, GROUP_BLENDED), tables.blended_quads[row])
        tables.sorted_from[row] = origin
        if perf_counter() > deadline:
            return


def _sort_triangles(world: World, eye: Array, rows: Array, dt: float) -> None:
    table, instances, batches = world.resource(PrimitiveTable), world.resource(PropInstances), world.resource(Batches)
    requests = {}
    for row in rows.tolist():
        batch = batches[instances.batch_ids.item(row)]
        geometry = batch.asset.prepared.geometries[batch.geometry]
        if geometry.mode == "triangles":
            to_eye = table.matrix(row)[:3]
            to_eye[:, 3] -= eye
            first = instances.pose_texels.item(row, 0)
            requests[row] = SortRequest(geometry, to_eye, None if first < 0 else batch.asset.poses.joints_from(first))
    world.resource(TriangleOrders).update(requests, unlimited=dt == 0)
