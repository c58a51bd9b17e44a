"""Copies the light of the chunks that visible props stand in to the GPU."""

import math
from time import perf_counter

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.constants import LIGHT_VOLUME_REACH
from ecsworld.render.props.kernels import LIGHT_VOLUME_CHUNKS, mark_chunks
from ecsworld.render.props.light_volume import LightVolume
from ecsworld.render.props.queue import BlendedProps, SolidProps
from ecsworld.voxel.storage.store import VoxelStore


def prop_lighting(world: World, dt: float) -> None:
    queues = [queue for queue in (world.resource(SolidProps), world.resource(BlendedProps)) if len(queue.rows)]
    if not queues:
        return
    # The volume is made even with no voxels: it then gives full sky light.
    volume, store = world.resource(LightVolume), world.try_resource(VoxelStore)
    if store is None:
        return
    eye, near = np.array(world.resource(View).eye), np.zeros((LIGHT_VOLUME_CHUNKS, LIGHT_VOLUME_CHUNKS), bool)
    for queue in queues:
        mark_chunks(world.resource(PrimitiveTable).boxes, queue.rows, eye, near)
    corner = np.array([math.floor(part - LIGHT_VOLUME_REACH - 1) >> 4 for part in eye[::2]])
    keys = corner + (np.argwhere(near) - corner) % LIGHT_VOLUME_CHUNKS
    deadline = world.resource(Workers).deadline(2 * dt)
    late, light_flags = False, world.resource(BlockIds).table.light_flags
    for x, z in keys.tolist():
        light = store.light.get((x, z))
        if volume.is_current((x, z), light):
            continue
        if not late:
            volume.write((x, z), light, store.loaded.get((x, z)), light_flags)
            late = perf_counter() > deadline
            continue
        # Out of time. It waits for the next frame, which a paused game must draw too. Until then, full sky light is
        # cheap, and better than black.
        world.resource(Screen).stale = True
        if not volume.has((x, z)):
            volume.write((x, z), None, None, light_flags)
