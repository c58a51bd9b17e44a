"""Requests, adopts and drops chunks around the camera."""

import math
from contextlib import suppress
from functools import partial
from time import perf_counter

import numpy as np

from ecsworld.blocks.chunk_map import SLACK, ChunkMap, chunks_away
from ecsworld.components import Chunk
from ecsworld.components.render import ChunkMeshes, MeshJob
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.core.workers import IN_FLIGHT, MESH, TERRAIN, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.render.chunks.mesh_queue import MeshQueue
from ecsworld.voxel.layout import MAX_RADIUS, NEIGHBOURS, SIZE, Key
from ecsworld.voxel.storage.area import Area
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.scripted import NoTerrainError, ScriptedTerrain

STEADY, HURRIED = 0.45, 1.5
"""Shares of the budget. Moving brings a row or two of chunks at a time, which can be spread thinly. More is a wait."""
LEAST_BATCH = 8
"""Choosing chunks looks at all that wait, so it is not done for fewer."""
MESHES_WAITING = 2 * IN_FLIGHT
"""With more, no terrain is asked for, and the workers go to what can be shown sooner."""
SCRIPT_SHARES = 4
"""Of the usual budget, for a generator in Python: about 5 ms at 60 frames a second."""
BEHIND = 3.0
"""A chunk behind the camera waits as long as one in view this many times as far away."""
UNDERFOOT = 3.0
"""Chunks this near count as in view, whichever way the camera faces."""


def chunk_streaming(world: World, dt: float) -> None:
    chunks, view = world.resource(ChunkMap), world.resource(View)
    area, radius = chunks.area, world.resource(Settings).radius
    workers = world.resource(Workers)
    _set_pace(world, workers, len(chunks.waiting) + len(world.resource(MeshQueue)), radius)
    deadline = workers.deadline(dt, workers.pace)
    strayed = max(abs(view.eye.x - (area.x + 0.5) * SIZE), abs(view.eye.z - (area.z + 0.5) * SIZE))
    if radius != area.radius or strayed > SIZE / 2 + SLACK:
        _move_to(world, chunks, Area(math.floor(view.eye.x / SIZE), math.floor(view.eye.z / SIZE), radius))
    if chunks.generating:
        _adopt(world, chunks, deadline)
    # After a jump, the old chunks must make room on the GPU as fast as the new ones come.
    _despawn_leaving(world, chunks, deadline if workers.pace == STEADY else workers.deadline(dt, workers.pace))
    pending, waiting = world.resource(PendingWork), len(chunks.waiting)
    if waiting:
        terrain = world.resource(VoxelStore).terrain
        if not isinstance(terrain, ScriptedTerrain):
            if len(chunks.generating) <= IN_FLIGHT - LEAST_BATCH and len(world.resource(MeshQueue)) < MESHES_WAITING:
                _request(world, chunks, terrain)
        elif terrain.works:
            _generate_here(world, chunks, terrain, dt)
        else:
            waiting = 0  # Nothing more can come until its plugin is mended.
    pending["terrain"] = (waiting and len(chunks.waiting)) + len(chunks.generating) + len(chunks.leaving)


def chunk_removed(world: World, entity: Entity, chunk: Chunk) -> None:
    entities, key = world.resource(ChunkMap).entities, (chunk.x, chunk.z)
    if entities.get(key) == entity:
        del entities[key]
        world.resource(MeshQueue).discard(key)


def _set_pace(world: World, workers: Workers, behind: int, radius: int) -> None:
    hurried, pending = behind > 2 * (2 * radius + 3), world.resource(PendingWork)
    workers.pace = HURRIED if hurried else STEADY
    if hurried:
        workers.use_every_core()
    elif not (pending.get("terrain") or pending.get("meshing")):
        workers.spare_a_core()


def _move_to(world: World, chunks: ChunkMap, area: Area) -> None:
    store, queue = world.resource(VoxelStore), world.resource(MeshQueue)
    # Some of these may be wanted again, and a place has only one chunk.
    _despawn_leaving(world, chunks, math.inf)
    old, chunks.area = chunks.area, area
    for key in _keys(old.without(area)):
        if key in chunks.entities:
            chunks.leaving.append(chunks.entities.pop(key))
            queue.discard(key)
            world.remove(chunks.leaving[-1], MeshJob)
    # After a long jump, the old chunks could stand in for new ones in tables that wrap around.
    if max(abs(area.x - old.x), abs(area.z - old.z)) > MAX_RADIUS:
        _despawn_leaving(world, chunks, math.inf)
    old_border, border = old.with_border(), area.with_border()
    for key in _keys(old_border.without(border)):
        store.drop(key)
        if key in chunks.generating:
            chunks.generating.pop(key).cancel()
    chunks.waiting = np.concatenate([chunks.waiting[border.holds(chunks.waiting)], border.without(old_border)])
    for key in _keys(area.without(old)):
        _spawn_if_ready(world, chunks, store, key)


def _despawn_leaving(world: World, chunks: ChunkMap, deadline: float) -> None:
    while chunks.leaving:
        world.despawn(chunks.leaving.pop())
        if perf_counter() > deadline:
            return


def _adopt(world: World, chunks: ChunkMap, deadline: float) -> None:
    store, workers = world.resource(VoxelStore), world.resource(Workers)
    for key, job in list(chunks.generating.items()):
        if not workers.is_done(job):
            return
        if not store.edits.ready(key):
            continue
        del chunks.generating[key]
        store.adopt(key, job.result())
        _spawn_around(world, chunks, store, key)
        if perf_counter() > deadline:
            return


def _generate_here(world: World, chunks: ChunkMap, terrain: ScriptedTerrain, dt: float) -> None:
    """Python on a worker would hold up every GL call, so a plugin's generator runs here, a chunk at a time."""
    store, deadline = world.resource(VoxelStore), world.resource(Workers).deadline(dt, SCRIPT_SHARES)
    chosen, done = _most_wanted(chunks, world.resource(View), IN_FLIGHT), 0
    on_hand = [store.edits.ready(key) for key in _keys(chunks.waiting[chosen])]
    chosen = chosen[on_hand]
    with suppress(NoTerrainError):
        for key in _keys(chunks.waiting[chosen]):
            ready = terrain.prepare(key)
            while not ready and perf_counter() < deadline:
                ready = terrain.prepare(key)
            if not ready or not store.adopt(key):
                break
            done += 1
            _spawn_around(world, chunks, store, key)
            if perf_counter() > deadline:
                break
    chunks.waiting = np.delete(chunks.waiting, chosen[:done], axis=0)


def _spawn_around(world: World, chunks: ChunkMap, store: VoxelStore, key: Key) -> None:
    for dx, dz in NEIGHBOURS:
        _spawn_if_ready(world, chunks, store, (key[0] + dx, key[1] + dz))


def _spawn_if_ready(world: World, chunks: ChunkMap, store: VoxelStore, key: Key) -> None:
    if key not in chunks.entities and key in chunks.area and store.around(key):
        entity = world.spawn(Chunk(*key), ChunkMeshes())
        if world.alive(entity):  # A plugin's hook may have despawned it.
            chunks.entities[key] = entity
            world.resource(MeshQueue).add(key, MESH, chunks_away(key, world.resource(View).eye))


def _request(world: World, chunks: ChunkMap, terrain: Terrain) -> None:
    chosen = _most_wanted(chunks, world.resource(View), IN_FLIGHT - len(chunks.generating))
    for key in _keys(chunks.waiting[chosen]):
        world.resource(VoxelStore).edits.ready(key)  # Has them read from the disk meanwhile.
        chunks.generating[key] = world.resource(Workers).submit(TERRAIN, partial(terrain.column, *key))
    chunks.waiting = np.delete(chunks.waiting, chosen, axis=0)


def _most_wanted(chunks: ChunkMap, view: View, count: int) -> Array:
    """Rows of waiting, nearest and in view first."""
    offsets = chunks.waiting + 0.5 - (view.eye.x / SIZE, view.eye.z / SIZE)
    distances = np.hypot(*offsets.T)
    ahead = offsets @ (view.forward.x, view.forward.z) / np.maximum(distances, 1e-9)
    behind = np.clip(0.6 - ahead, 0, 1) * (distances > UNDERFOOT)
    return np.argsort(distances * (1 + (BEHIND - 1) * behind), kind="stable")[:count]


def _keys(keys: Array) -> list[Key]:
    return [(x, z) for x, z in keys.tolist()]
