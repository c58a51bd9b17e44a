"""Has out-of-date chunks lit and meshed, and keeps a mesh entity for each sub-chunk with something to draw."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from ecsworld.blocks.chunk_map import ChunkMap, chunks_away
from ecsworld.blocks.events import ChunksChanged
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Chunk, Parent, SubChunkMesh
from ecsworld.components.blocks import InViewRange
from ecsworld.components.render import ChunkMeshes, ChunkVisibility, MeshData, MeshJob
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.core.workers import EDIT, IN_FLIGHT, MESH, RELIGHT, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.render.chunks.crossed_quads import CrossedQuads
from ecsworld.render.chunks.mesh_queue import MeshQueue
from ecsworld.voxel.layout import Key
from ecsworld.voxel.meshing.builder import BuiltChunk, build_chunk
from ecsworld.voxel.storage.store import VoxelStore

SMALL_EDIT = 4
"""Chunks that one block can touch. So small an edit is shown whole in the next frame, whatever the budget."""
MAX_WAITING_UPLOADS = 96
"""Meshes. With more, results stay in their jobs, so that no stage runs away from the next."""


def meshing(world: World, dt: float) -> None:
    if (chunks := world.try_resource(ChunkMap)) is None:
        return
    queue = world.resource(MeshQueue)
    small_edit, queue.small_edit = queue.small_edit, []
    for key in small_edit:
        if key in queue and key in chunks.entities:
            queue.discard(key)
            world.remove(chunks.entities[key], MeshJob)  # It is older, so it is dropped.
            _apply(world, chunks.entities[key], _build_task(world, key)(), urgent=True)
    in_flight = _collect_jobs(world, dt)
    if queue:
        in_flight = _submit_jobs(world, queue, in_flight)
    chunks.unmeshed = len(queue)
    world.resource(PendingWork)["meshing"] = len(queue) + in_flight


def queue_changed_chunks(world: World, event: ChunksChanged) -> None:
    chunks, queue, eye = world.resource(ChunkMap), world.resource(MeshQueue), world.resource(View).eye
    changed = {key: faces for key, faces in event.chunks.items() if key in chunks.entities and key in chunks.area}
    for key, faces in changed.items():
        queue.add(key, EDIT if faces else RELIGHT, chunks_away(key, eye))
    # A block or two, as a player sets them, is cheaper to build here than to wait a frame for. Floods are not.
    if event.writes <= SMALL_EDIT and sum(changed.values()) <= SMALL_EDIT:
        queue.small_edit = [key for key, faces in changed.items() if faces]


def chunk_entered_view(world: World, entity: Entity, _: InViewRange) -> None:
    chunk = world.get(entity, Chunk)
    world.add(entity, ChunkMeshes())
    world.resource(MeshQueue).add((chunk.x, chunk.z), MESH, chunks_away((chunk.x, chunk.z), world.resource(View).eye))


def chunk_left_view(world: World, entity: Entity, _: InViewRange) -> None:
    world.remove(entity, MeshJob)
    if (chunk := world.try_get(entity, Chunk)) is None:
        return
    world.resource(MeshQueue).discard((chunk.x, chunk.z))
    # One that is being unloaded loses its meshes as it is despawned, within the budget for that.
    if (chunk.x, chunk.z) in world.resource(ChunkMap).entities:
        _drop_meshes(world, entity)


def job_removed(world: World, entity: Entity, job: MeshJob) -> None:
    job.result.cancel()


def start_meshing(world: World) -> None:
    """For rendering that is added to an app whose chunks are already loaded."""
    for entity, (marker,) in world.query(InViewRange):
        chunk_entered_view(world, entity, marker)


def stop_meshing(world: World) -> None:
    """For rendering that is removed. Nothing must go on waiting for it."""
    for entity, _ in world.query(ChunkMeshes):
        world.remove(entity, MeshJob)
        _drop_meshes(world, entity)
    world.resource(PendingWork).update(meshing=0, upload=0)


def _drop_meshes(world: World, entity: Entity) -> None:
    world.remove(entity, ChunkVisibility)
    if (meshes := world.remove(entity, ChunkMeshes)) is not None:
        for mesh in meshes.entities.values():
            world.despawn(mesh)


def _collect_jobs(world: World, dt: float) -> int:
    """Returns how many jobs are left."""
    jobs = world.query(MeshJob)
    if not jobs:
        return 0
    workers, left = world.resource(Workers), len(jobs)
    jobs.sort(key=lambda row: row[1][0].urgency)
    uploads_keep_up = (
        world.resource(Time).lockstep or world.resource(PendingWork).get("upload", 0) < MAX_WAITING_UPLOADS
    )
    deadline = workers.deadline(dt, workers.pace)
    for entity, (job,) in jobs:
        taken, urgent = len(jobs) - left, job.urgency < MESH
        out_of_time = taken >= (SMALL_EDIT if job.urgency == EDIT else 1) and perf_counter() > deadline
        if out_of_time or not (urgent or uploads_keep_up):
            break
        # A plugin's hook may have despawned the chunk meanwhile.
        if workers.is_done(job.result) and world.remove(entity, MeshJob) is not None:
            left -= 1
            _apply(world, entity, job.result.result(), urgent)
    return left


def _submit_jobs(world: World, queue: MeshQueue, in_flight: int) -> int:
    entities, workers, busy = world.resource(ChunkMap).entities, world.resource(Workers), []
    while first := queue.first():
        urgency, distance, key = first
        if in_flight >= IN_FLIGHT * (1 + (urgency < MESH)):
            break
        queue.discard(key)
        if key not in entities:  # A plugin has taken its Chunk away.
            continue
        if world.try_get(entities[key], MeshJob) is None:
            world.add(entities[key], MeshJob(workers.submit(urgency, _build_task(world, key)), urgency))
            in_flight += 1
        else:
            # A chunk has one job at a time, so results cannot arrive out of order.
            busy.append((key, urgency, distance))
    for waiting in busy:
        queue.add(*waiting)
    return in_flight


def _build_task(world: World, key: Key) -> Callable[[], BuiltChunk]:
    store = world.resource(VoxelStore)
    around = store.around(key)
    assert around is not None, "a chunk is in the ChunkMap only while its neighbours are loaded"
    table = world.resource(BlockIds).table
    return partial(build_chunk, key, around, table, store.terrain.below, store.walls_around(key))


def _apply(world: World, entity: Entity, built: BuiltChunk, urgent: bool) -> None:
    chunk, meshes = world.get(entity, Chunk), world.get(entity, ChunkMeshes)
    store, key = world.resource(VoxelStore), (chunk.x, chunk.z)
    if key not in world.resource(MeshQueue) and key not in store.changed:
        store.light[key] = built.light
    if not urgent:  # Where there are edits, there will be more.
        store.compress_around(key)
    world.add(entity, ChunkVisibility(chunk.x, chunk.z, built.blocked, built.spans))
    world.resource(CrossedQuads).replace(key, built.crossed_quads)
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
