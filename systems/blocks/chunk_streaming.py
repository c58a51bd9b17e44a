"""Requests, adopts and drops chunks around the camera and around each ChunkLoader."""

import math
from contextlib import suppress
from functools import partial
from time import perf_counter

import numpy as np

from ecsworld.blocks.chunk_map import ChunkMap, recentered, to_keys, to_rows
from ecsworld.components import Camera, Chunk, ChunkLoader, Transform
from ecsworld.components.blocks import InViewRange
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.core.view import View
from ecsworld.core.workers import IN_FLIGHT, TERRAIN, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array, Vec3, to_position
from ecsworld.voxel.layout import MAX_RADIUS, NEIGHBOURS, SIZE, Key
from ecsworld.voxel.storage.area import Area
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.base import Terrain
from ecsworld.voxel.terrain.scripted import NoTerrainError, ScriptedTerrain

STEADY_PACE, FAST_PACE = 0.45, 1.5
"""Shares of the budget. Moving brings a row or two of chunks at a time, which can be spread thinly. More is a wait."""
LEAST_BATCH = 8
"""Choosing chunks looks at all that wait, so it is not done for fewer."""
MESHES_WAITING = 2 * IN_FLIGHT
"""With more, no terrain is asked for, and the workers go to what can be shown sooner."""
LEAVING_SHARE = 0.03
"""Of the chunks that are no longer wanted, the least that a frame despawns."""
SCRIPT_SHARES = 4
"""Of the usual budget, for a generator in Python: about 5 ms at 60 frames a second."""
BEHIND = 3.0
"""A chunk behind the camera waits as long as one in view this many times as far away."""
ALWAYS_IN_VIEW = 3.0
"""Chunks this near count as in view, whichever way the camera faces."""
_NOWHERE = Area()
_ROW_HASH = np.array([1 << 32, 1])


def chunk_streaming(world: World, dt: float) -> None:
    chunks, workers, radius = world.resource(ChunkMap), world.resource(Workers), world.resource(Settings).radius
    unmeshed, chunks.unmeshed = chunks.unmeshed, 0
    _set_pace(world, workers, len(chunks.waiting) + unmeshed, radius)
    deadline = workers.deadline(dt, workers.pace)

    _follow_camera_and_loaders(world, chunks, radius)
    if chunks.generating:
        loaded = len(chunks.entities)
        _adopt(world, chunks, deadline)
        unmeshed += len(chunks.entities) - loaded
    # After a jump, the old chunks must make room on the GPU as fast as the new ones come.
    _despawn_leaving(world, chunks, deadline if workers.pace == STEADY_PACE else workers.deadline(dt, workers.pace))
    pending, waiting = world.resource(PendingWork), len(chunks.waiting)
    if waiting:
        terrain = world.resource(VoxelStore).terrain
        if not isinstance(terrain, ScriptedTerrain):
            if len(chunks.generating) <= IN_FLIGHT - LEAST_BATCH and unmeshed < MESHES_WAITING:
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


def _set_pace(world: World, workers: Workers, behind: int, radius: int) -> None:
    hurried, pending = behind > 2 * (2 * radius + 3), world.resource(PendingWork)
    workers.pace = FAST_PACE if hurried else STEADY_PACE
    if hurried:
        workers.use_every_core()
    elif not (pending.get("terrain") or pending.get("meshing")):
        workers.spare_a_core()


def _follow_camera_and_loaders(world: World, chunks: ChunkMap, radius: int) -> None:
    old_view, old_areas = chunks.area, chunks.loader_areas
    areas = {}
    for entity, (loader, transform) in world.query(ChunkLoader, Transform):
        position = to_position(Vec3(transform.world_matrix[3]), f"The position of entity {entity}")
        areas[entity] = recentered(old_areas.get(entity, _NOWHERE), position, loader.radius)
    # With neither a camera nor a loader, the view stays at the origin, so that a bare simulation has land.
    view = _NOWHERE if areas and not world.query(Camera) else recentered(old_view, world.resource(View).eye, radius)
    if view == old_view and areas == old_areas:
        return
    chunks.area, chunks.loader_areas = view, areas
    moves = [(old_view, view), *((old_areas.get(it, _NOWHERE), areas.get(it, _NOWHERE)) for it in old_areas | areas)]
    moves = [(old, new) for old, new in moves if old != new]

    gained, lost = chunks.wanted.move(moves)
    for key in chunks.leaving.keys() & gained:  # A place has only one chunk.
        world.despawn(chunks.leaving.pop(key))
    left_view = [chunks.entities[key] for key in to_keys(old_view.without(view)) if key in chunks.entities]
    chunks.leaving |= {key: chunks.entities.pop(key) for key in lost if key in chunks.entities}
    for entity in left_view:
        world.remove(entity, InViewRange)
    # Chunks that are far behind could stand in for new ones in tables that wrap around.
    for key in [key for key in chunks.leaving if max(abs(key[0] - view.x), abs(key[1] - view.z)) > 2 * MAX_RADIUS]:
        world.despawn(chunks.leaving.pop(key))

    store = world.resource(VoxelStore)
    _move_stored(chunks, store, [(old.with_border(), new.with_border()) for old, new in moves])
    for key in to_keys(view.without(old_view)):
        if key in chunks.entities:
            world.add(chunks.entities[key], InViewRange())
    for key in gained:
        _spawn_if_ready(world, chunks, store, key)


def _move_stored(chunks: ChunkMap, store: VoxelStore, moves: list[tuple[Area, Area]]) -> None:
    gained, lost = chunks.stored.move(moves)
    for key in lost:
        store.unload(key)
        if key in chunks.generating:
            chunks.generating.pop(key).cancel()
    if lost and len(chunks.waiting):
        # Each row as one number, since isin compares no rows.
        chunks.waiting = chunks.waiting[~np.isin(chunks.waiting @ _ROW_HASH, to_rows(lost) @ _ROW_HASH)]
    chunks.waiting = np.concatenate([chunks.waiting, to_rows(gained)])


def _despawn_leaving(world: World, chunks: ChunkMap, deadline: float) -> None:
    """Oldest first. A share of them goes whatever the budget, or in fast flight they would pile up."""
    left = len(chunks.leaving) - math.ceil(min(len(chunks.leaving) * LEAVING_SHARE, IN_FLIGHT))
    while chunks.leaving and (len(chunks.leaving) > left or perf_counter() < deadline):
        world.despawn(chunks.leaving.pop(next(iter(chunks.leaving))))


def _adopt(world: World, chunks: ChunkMap, deadline: float) -> None:
    store, workers = world.resource(VoxelStore), world.resource(Workers)
    for key, job in list(chunks.generating.items()):
        if not workers.is_done(job):
            return
        if not store.edits.ready(key):
            continue
        del chunks.generating[key]
        store.load(key, job.result())
        _spawn_around(world, chunks, store, key)
        if perf_counter() > deadline:
            return


def _generate_here(world: World, chunks: ChunkMap, terrain: ScriptedTerrain, dt: float) -> None:
    """Python on a worker would hold up every GL call, so a plugin's generator runs here, a chunk at a time."""
    store, deadline = world.resource(VoxelStore), world.resource(Workers).deadline(dt, SCRIPT_SHARES)
    chosen, done = _most_wanted(chunks, world.resource(View), IN_FLIGHT), 0
    on_hand = [store.edits.ready(key) for key in to_keys(chunks.waiting[chosen])]
    chosen = chosen[on_hand]
    with suppress(NoTerrainError):
        for key in to_keys(chunks.waiting[chosen]):
            ready = terrain.prepare(key)
            while not ready and perf_counter() < deadline:
                ready = terrain.prepare(key)
            if not ready or not store.load(key):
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
    if key not in chunks.entities and key in chunks.wanted and store.around(key):
        entity = world.spawn(Chunk(*key))
        if world.alive(entity):  # A plugin's hook may have despawned it.
            chunks.entities[key] = entity
            if key in chunks.area:
                world.add(entity, InViewRange())


def _request(world: World, chunks: ChunkMap, terrain: Terrain) -> None:
    chosen = _most_wanted(chunks, world.resource(View), IN_FLIGHT - len(chunks.generating))
    for key in to_keys(chunks.waiting[chosen]):
        world.resource(VoxelStore).edits.ready(key)  # Has them read from the disk meanwhile.
        chunks.generating[key] = world.resource(Workers).submit(TERRAIN, partial(terrain.column, *key))
    chunks.waiting = np.delete(chunks.waiting, chosen, axis=0)


def _most_wanted(chunks: ChunkMap, view: View, count: int) -> Array:
    """Rows of waiting, nearest to the camera or to a loader first, and in view before behind."""
    offsets = chunks.waiting + 0.5 - (view.eye.x / SIZE, view.eye.z / SIZE)
    distances = np.hypot(*offsets.T)
    ahead = offsets @ (view.forward.x, view.forward.z) / np.maximum(distances, 1e-9)
    behind = np.clip(0.6 - ahead, 0, 1) * (distances > ALWAYS_IN_VIEW)
    costs = distances * (1 + (BEHIND - 1) * behind)
    for area in chunks.loader_areas.values():
        own = area.with_border().contains_each(chunks.waiting)
        costs[own] = np.minimum(costs[own], np.hypot(*(chunks.waiting[own] - (area.x, area.z)).T))
    return np.argsort(costs, kind="stable")[:count]
