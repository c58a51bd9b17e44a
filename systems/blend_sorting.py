"""Keeps the blended quads inside each visible sub-chunk in far-to-near order."""

from time import perf_counter

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.queue import VoxelQueue
from ecsworld.resources.view import View
from ecsworld.resources.workers import Workers
from ecsworld.voxel.layout import GROUP_BLENDED, SIZE
from ecsworld.voxel.sorting import far_to_near


def blend_sorting(world: World, dt: float) -> None:
    tables, visible = world.resource(ChunkTables), world.resource(VoxelQueue).visible
    rows = visible[tables.layered[visible]]
    if not len(rows):
        return
    # Once the eye is outside a sub-chunk along an axis, going further does not change the order.
    eyes = np.clip(np.floor(np.array(world.resource(View).eye)).astype(int) - tables.corners[rows], -1, SIZE)
    stale = (eyes != tables.sorted_from[rows]).any(axis=1)
    deadline = world.resource(Workers).deadline(dt)
    for row, eye in zip(rows[stale].tolist(), eyes[stale], strict=True):
        tables.arena.write(tables.starts.item(row, GROUP_BLENDED), far_to_near(tables.blended_quads[row], eye))
        tables.sorted_from[row] = eye
        if perf_counter() > deadline:
            return
