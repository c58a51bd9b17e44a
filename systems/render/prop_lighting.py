"""Copies the light of the chunks that visible props stand in, and of those with faces that walls cross, to the GPU."""

import math
from time import perf_counter

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.core.workers import Workers
from ecsworld.ecs.world import World
from ecsworld.render.chunks.crossed_quads import CrossedQuads
from ecsworld.render.constants import LIGHT_VOLUME_REACH
from ecsworld.render.props.kernels import LIGHT_VOLUME_CHUNKS, mark_chunks
from ecsworld.render.props.light_volume import LightVolume
from ecsworld.render.props.queue import BlendedProps, SolidProps
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.storage.store import VoxelStore


def prop_lighting(world: World, dt: float) -> None:
    queues = [queue for queue in (world.resource(SolidProps), world.resource(BlendedProps)) if len(queue.rows)]
    crossed, _, _ = world.resource(CrossedQuads).near(world.resource(View).eye)
    if not queues and not len(crossed):
        return
    # The volume is made even with no voxels: it then gives full sky light.
    volume, store = world.resource(LightVolume), world.try_resource(VoxelStore)
    if store is None:
        return
    eye, near = np.array(world.resource(View).eye), np.zeros((LIGHT_VOLUME_CHUNKS, LIGHT_VOLUME_CHUNKS), bool)
    for queue in queues:
        mark_chunks(*queue.bounds, eye, near)
    if len(crossed):
        near[tuple(crossed.T % LIGHT_VOLUME_CHUNKS)] = True
    west, north = (math.floor(part - LIGHT_VOLUME_REACH - 1) >> 4 for part in eye[::2].tolist())
    wanted = dict.fromkeys(
        (west + (x - west) % LIGHT_VOLUME_CHUNKS, north + (z - north) % LIGHT_VOLUME_CHUNKS)
        for x, z in zip(*(axis.tolist() for axis in near.nonzero()), strict=True)
    )
    # The owners of a cut cell's points may lie in the next chunk.
    for x, z in [key for key in wanted if key in store.light and store.walls_in(key) is not None]:
        wanted.update(dict.fromkeys((x + dx, z + dz) for dx, dz in NEIGHBOURS))
    deadline = world.resource(Workers).deadline(2 * dt)
    late, light_flags = False, world.resource(BlockIds).table.light_flags
    for x, z in wanted:
        if not (0 <= x - west < LIGHT_VOLUME_CHUNKS and 0 <= z - north < LIGHT_VOLUME_CHUNKS):
            continue
        light = store.light.get((x, z))
        if volume.is_current((x, z), light):
            continue
        if not late:
            walls = None if light is None else store.walls_in((x, z))
            traced = None if walls is None else walls.traced()
            volume.write((x, z), light, store.loaded.get((x, z)), light_flags, traced)
            late = perf_counter() > deadline
            continue
        # Out of time. It waits for the next frame, which a paused game must draw too. Until then, full sky light is
        # cheap, and better than black.
        world.resource(Screen).stale = True
        if not volume.has((x, z)):
            volume.write((x, z), None, None, light_flags)
