"""Has out-of-date chunks lit and meshed, and keeps a mesh entity for each sub-chunk with something to draw."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from ecsworld.blocks.chunk_map import ChunkMap, chunks_away
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Chunk, Parent, SubChunkMesh
from ecsworld.components.render import ChunkMeshes, ChunkVisibility, MeshData, MeshJob
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.core.workers import EDIT, IN_FLIGHT, MESH, RELIGHT, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.render.chunks.mesh_queue import MeshQueue
from ecsworld.voxel.layout import Key
from ecsworld.voxel.meshing.builder import BuiltChunk, build_chunk
from ecsworld.voxel.storage.store import VoxelStore

AT_ONCE = 4
"""Chunks that one block can touch. So small an edit is shown whole in the next frame, whatever the budget."""
UPLOADS_WAITING = 96
"""Meshes. With more, results stay in their jobs, so that no stage runs away from the next."""


def meshing(world: World, dt: float) -> None:
    store, queue = world.resource(VoxelStore), world.resource(MeshQueue)
    if store.changed:
        _take_edits(world, store, queue)
    store.writes = 0
    in_flight = _collect(world, dt)
    if queue:
        in_flight = _start(world, queue, in_flight)
    world.resource(PendingWork)["meshing"] = len(queue) + in_flight


def job_removed(world: World, entity: Entity, job: MeshJob) -> None:
    job.result.cancel()


def _take_edits(world: World, store: VoxelStore, queue: MeshQueue) -> None:
    entities, eye = world.resource(ChunkMap).entities, world.resource(View).eye
    changed, store.changed = store.changed, {}
    faces = [key for key, faces_changed in changed.items() if faces_changed and key in entities]
    for key, faces_changed in changed.items():
        if key in entities:
            queue.add(key, EDIT if faces_changed else RELIGHT, chunks_away(key, eye))
    # A block or two, as a player sets them, is cheaper to build here than to wait a frame for. Floods are not.
    for key in faces if store.writes <= AT_ONCE and len(faces) <= AT_ONCE else ():
        if key in entities:
            queue.discard(key)
            world.remove(entities[key], MeshJob)  # It is older, so it is dropped.
            _apply(world, entities[key], _job(world, key)(), urgent=True)


def _collect(world: World, dt: float) -> int:
    """Returns how many jobs are left."""
    jobs = world.query(MeshJob)
    if not jobs:
        return 0
    workers, left = world.resource(Workers), len(jobs)
    jobs.sort(key=lambda row: row[1][0].urgency)
    uploads_keep_up = world.resource(Time).lockstep or world.resource(PendingWork).get("upload", 0) < UPLOADS_WAITING
    deadline = workers.deadline(dt, workers.pace)
    for entity, (job,) in jobs:
        taken, urgent = len(jobs) - left, job.urgency < MESH
        out_of_time = taken >= (AT_ONCE if job.urgency == EDIT else 1) and perf_counter() > deadline
        if out_of_time or not (urgent or uploads_keep_up):
            break
        # A plugin's hook may have despawned the chunk meanwhile.
        if workers.is_done(job.result) and world.remove(entity, MeshJob) is not None:
            left -= 1
            _apply(world, entity, job.result.result(), urgent)
    return left


def _start(world: World, queue: MeshQueue, in_flight: int) -> int:
    entities, workers, busy = world.resource(ChunkMap).entities, world.resource(Workers), []
    while first := queue.first():
        urgency, distance, key = first
        if in_flight >= IN_FLIGHT * (1 + (urgency < MESH)):
            break
        queue.discard(key)
        if world.try_get(entities[key], MeshJob) is None:
            world.add(entities[key], MeshJob(workers.submit(urgency, _job(world, key)), urgency))
            in_flight += 1
        else:
            # A chunk has one job at a time, so results cannot arrive out of order.
            busy.append((key, urgency, distance))
    for waiting in busy:
        queue.add(*waiting)
    return in_flight


def _job(world: World, key: Key) -> Callable[[], BuiltChunk]:
    store = world.resource(VoxelStore)
    around = store.around(key)
    assert around is not None, "a chunk is in the ChunkMap only while its neighbours are loaded"
    return partial(build_chunk, key, around, world.resource(BlockIds).table, store.terrain.below)


def _apply(world: World, entity: Entity, built: BuiltChunk, urgent: bool) -> None:
    chunk, meshes = world.get(entity, Chunk), world.get(entity, ChunkMeshes)
    store, key = world.resource(VoxelStore), (chunk.x, chunk.z)
    if key not in world.resource(MeshQueue) and key not in store.changed:
        store.light[key] = built.light
    if not urgent:  # Where there are edits, there will be more.
        store.shrink_around(key)
    world.add(entity, ChunkVisibility(chunk.x, chunk.z, built.walls, built.spans))
    end = 0
    for y, size in enumerate(built.counts.sum(axis=1).tolist()):
        end += size
        if built.digests[y] == meshes.digests[y]:
            continue
        mesh = meshes.entities.pop(y, None)
        if size:
            parts = (
                SubChunkMesh(chunk.x, y, chunk.z, size),
                MeshData(built.quads[end - size : end], built.counts[y], urgent),
            )
            if mesh is not None and world.alive(mesh):
                world.add(mesh, *parts)
            else:
                mesh = world.spawn(*parts, Parent(entity))
            meshes.entities[y] = mesh
        elif mesh is not None:
            world.despawn(mesh)
    meshes.digests = built.digests
