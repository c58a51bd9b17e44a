"""Moves new meshes to the GPU, within a time budget, and frees those that go."""

from time import perf_counter

from ecsworld.components import SubChunkMesh
from ecsworld.components.render import ChunkVisibility, GpuMesh, MeshData
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.workers import Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.render.chunks.cave_pass import CaveSpans
from ecsworld.render.chunks.crossed_quads import CrossedQuads
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions
from ecsworld.voxel.meshing.wall_light import NO_QUADS


def gpu_upload(world: World, dt: float) -> None:
    # Meshing waits for this system, which keeps the query short. A long one would use up the budget by itself.
    waiting = world.query(MeshData, SubChunkMesh)
    tables, workers = world.resource(ChunkTables), world.resource(Workers)
    deadline = workers.deadline(dt, 2 * workers.pace)
    left, out_of_time = 0, False
    for entity, (data, mesh) in waiting:
        # The meshes of one edit go up together, or a crack would show between them.
        if out_of_time and not data.urgent:
            left += 1
        elif world.remove(entity, MeshData):
            world.remove(entity, GpuMesh)
            row = tables.add((mesh.x, mesh.y, mesh.z), data.quads, data.counts)
            world.resource(DirtyShadowRegions).add_box(*tables.box(row))
            world.add(entity, GpuMesh(row))
            out_of_time = perf_counter() > deadline
    if (crossed := world.resource(CrossedQuads)).waiting:
        crossed.upload(tables)
    world.resource(PendingWork)["upload"] = left


def gpu_mesh_removed(world: World, entity: Entity, mesh: GpuMesh) -> None:
    tables = world.resource(ChunkTables)
    world.resource(DirtyShadowRegions).add_box(*tables.box(mesh.row))
    tables.remove(mesh.row)


def visibility_added(world: World, entity: Entity, visibility: ChunkVisibility) -> None:
    world.resource(ChunkTables).set_visibility(visibility.x, visibility.z, visibility.sides)
    world.resource(CaveSpans).put(visibility.x, visibility.z, visibility.spans)


def visibility_removed(world: World, entity: Entity, visibility: ChunkVisibility) -> None:
    world.resource(ChunkTables).set_visibility(visibility.x, visibility.z, 0)
    world.resource(CaveSpans).remove(visibility.x, visibility.z)
    world.resource(CrossedQuads).replace((visibility.x, visibility.z), NO_QUADS)
