"""Has out-of-date chunks lit and meshed, and keeps a mesh entity for each sub-chunk with something to draw."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from ecsworld.components import Chunk, Parent, SubChunkMesh
from ecsworld.components.chunks import ChunkMeshes, MeshData, MeshJob, NeedsMesh, Walls
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.resources.backlog import Backlog
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.chunk_map import ChunkMap
from ecsworld.resources.view import View
from ecsworld.resources.workers import EDIT, IN_FLIGHT, MESH, RELIGHT, Workers
from ecsworld.voxel.builder import BuiltChunk, build_chunk
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.store import VoxelStore

AT_ONCE = 4
"""Edited chunks built on the main thread in a frame: as many as one block can touch."""


def meshing(world: World, dt: float) -> None:
    _mark_edited(world)
    _collect(world, dt)
    _start(world)
    world.resource(Backlog)["meshing"] = len(world.query(NeedsMesh)) + len(world.query(MeshJob))


def job_removed(world: World, entity: Entity, job: MeshJob) -> None:
    job.result.cancel()


def _mark_edited(world: World) -> None:
    store, entities = world.resource(VoxelStore), world.resource(ChunkMap).entities
    for key, faces_changed in store.changed.items():
        if key in entities:
            earlier = world.try_get(entities[key], NeedsMesh)
            world.add(
                entities[key],
                NeedsMesh(min(EDIT if faces_changed else RELIGHT, (earlier or NeedsMesh(MESH)).urgency)),
            )
    store.changed.clear()


def _collect(world: World, dt: float) -> None:
    workers = world.resource(Workers)
    deadline = workers.deadline(dt)
    for entity, (job,) in world.query(MeshJob):
        if (job.urgency < MESH or perf_counter() < deadline) and workers.is_done(job.result):
            world.remove(entity, MeshJob)
            _apply(world, entity, job.result.result(), urgent=job.urgency < MESH)


def _start(world: World) -> None:
    eye = world.resource(View).eye / SIZE - 0.5
    waiting = world.query(NeedsMesh, Chunk)
    waiting.sort(key=lambda row: (row[1][0].urgency, abs(row[1][1].x - eye.x) + abs(row[1][1].z - eye.z)))
    in_flight = len(world.query(MeshJob))
    for place, (entity, (need, chunk)) in enumerate(waiting):
        if need.urgency == EDIT and place < AT_ONCE:
            # Cheaper than a frame's wait. Any job under way is older, so it is dropped.
            world.remove(entity, MeshJob)
            world.remove(entity, NeedsMesh)
            _apply(world, entity, _job(world, chunk)(), urgent=True)
        elif in_flight >= IN_FLIGHT * (1 + (need.urgency < MESH)):
            return
        elif world.try_get(entity, MeshJob) is None:
            # A chunk has one job at a time, so results cannot arrive out of order.
            world.remove(entity, NeedsMesh)
            world.add(
                entity,
                MeshJob(world.resource(Workers).submit(need.urgency, _job(world, chunk)), need.urgency),
            )
            in_flight += 1


def _job(world: World, chunk: Chunk) -> Callable[[], BuiltChunk]:
    store, key = world.resource(VoxelStore), (chunk.x, chunk.z)
    around = store.around(key)
    assert around is not None, "a Chunk exists only while its neighbours are loaded"
    return partial(build_chunk, key, around, world.resource(BlockIds).table, store.terrain.below)


def _apply(world: World, entity: Entity, built: BuiltChunk, urgent: bool) -> None:
    chunk, meshes = world.get(entity, Chunk), world.get(entity, ChunkMeshes)
    if world.try_get(entity, NeedsMesh) is None:
        world.resource(VoxelStore).light[chunk.x, chunk.z] = built.light
    world.add(entity, Walls(chunk.x, chunk.z, built.walls))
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
